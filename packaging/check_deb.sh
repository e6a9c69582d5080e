#!/usr/bin/env bash
# Installs the .deb in a new Debian root that has no Python, uses it, and removes it. Needs root.
#   packaging/check_deb.sh FILE.deb [SUITE [MIRROR]]
# CLEAN_ROOT may name an earlier `debootstrap --variant=minbase` folder, which is copied.
set -euo pipefail
deb=$(realpath "$1")
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

if [[ -n ${CLEAN_ROOT:-} ]]; then
    cp -a "$CLEAN_ROOT/." "$root"
else
    debootstrap --variant=minbase "${2:-bookworm}" "$root" ${3:+"$3"} >/dev/null
fi
cp /etc/hosts /etc/resolv.conf "$root/etc/"
cp "$deb" "$root/tmp/app.deb"

inside() { # /proc is mounted only for as long as the command runs
    unshare --mount --pid --fork --mount-proc="$root/proc" chroot "$root" \
        env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
        ${http_proxy:+"http_proxy=$http_proxy"} "$@"
}
as_teacher() { # with no network at all
    inside unshare --net runuser -u teacher -- "$@"
}
install() {
    inside apt-get install -qq --yes --no-install-recommends -o Dpkg::Use-Pty=0 "$@" >/dev/null
}
fail() {
    echo "FAILED: $1" >&2
    exit 1
}

echo "== Install"
echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/quick"
inside apt-get update -qq
install /tmp/app.deb
inside useradd --create-home teacher
if compgen -G "$root/usr/bin/python*"; then fail "the root has Python"; fi
grep -q 'x-elbench:\*.elbench' "$root/usr/share/mime/globs" || fail "no file type"
grep -q 'x-elbench=elbench-desktop' "$root/usr/share/applications/mimeinfo.cache" ||
    fail "no file association"
inside desktop-file-validate /usr/share/applications/elbench-desktop.desktop

echo "== Use it, with only what it depends on"
as_teacher elbench selfcheck
as_teacher elbench demo --run-id demo

echo "== Use it on a screen"
install xvfb xauth
as_teacher xvfb-run elbench selfcheck | grep -x "Window: works"

echo "== Uninstall"
inside dpkg --purge elbench-desktop
left=$(find "$root" -path "$root/home" -prune -o -iname '*elbench*' -print)
[[ -z $left ]] || fail "left behind: $left"
compgen -G "$root/home/teacher/.local/share/ELBench Desktop/*" >/dev/null || fail "results are gone"
echo "Passed."
