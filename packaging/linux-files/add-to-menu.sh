#!/bin/sh
# Adds this copy of Referee Screen to your own menu and lets it open .campaign files.
# It needs no root. Run it again if you move the folder, or with --remove to undo it.
set -eu

here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
# The menu entry names a link, since some desktops cannot start a path with a space in it.
link=$HOME/.local/bin/referee-screen

case ${1:-} in
"")
    mkdir -p "$data" "$(dirname "$link")"
    cp -R "$here/share/." "$data"
    ln -sf "$here/referee-screen" "$link"
    case $link in
    *[!A-Za-z0-9/._-]*) program="\"$link\"" ;;
    *) program=$link ;;
    esac
    {
        grep -v '^Exec=' "$here/share/applications/referee-screen.desktop"
        printf 'Exec=%s %%f\n' "$program"
    } >"$data/applications/referee-screen.desktop"
    message="Referee Screen is in your menu."
    ;;
--remove)
    (cd "$here/share" && find . -type f) | while read -r file; do rm -f "$data/$file"; done
    if [ -L "$link" ]; then rm "$link"; fi
    message="Referee Screen is out of your menu. Your campaigns are where they were."
    ;;
*)
    echo "Usage: $0 [--remove]" >&2
    exit 2
    ;;
esac

# A desktop that lacks these tools does without their caches.
update-mime-database "$data/mime" >/dev/null 2>&1 || true
update-desktop-database "$data/applications" >/dev/null 2>&1 || true
echo "$message"
