from elbench_desktop.core.network.settings import load_settings


def test_setting_up_and_checking_a_school_network(
    user, home, tmp_path, serve, proxy, authority, monkeypatch
):
    monkeypatch.setenv("HF_ENDPOINT", "https://models.example")
    school = proxy(serve(tls=authority[1]))
    user.menu("Network settings…")
    user.type("Proxy address", "http://school.example/proxy.pac")
    user.click("Save")
    user.sees("That is the address of a proxy script")
    user.type("Proxy address", school.address)
    user.click("Check my connection")
    user.sees("Something is in the way")
    user.click("Save the report for IT…")
    user.choose(tmp_path / "report.txt")
    user.sees("The report is saved")
    assert "add its root certificate" in (tmp_path / "report.txt").read_text(encoding="utf-8")

    user.click("Choose a certificate…")
    user.choose(authority[0])
    user.sees("school.pem")
    user.click("Check my connection")
    user.sees("Every server can be reached")
    assert load_settings(home).proxy == f"http://{school.address}"
