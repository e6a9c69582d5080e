"""Keeps the search for local servers to those that a test started."""

from elbench_desktop.core.yaml_files import write_yaml
from elbench_desktop.providers.vendors import vendors


def move_local_vendors(home, elsewhere, **addresses):
    local = (name for name, vendor in vendors(home).items() if vendor.local)
    table = {name: {"base_url": addresses.get(name, elsewhere)} for name in local}
    write_yaml(home / "configs" / "providers.yaml", table)
