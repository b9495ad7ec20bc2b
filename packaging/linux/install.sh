#!/bin/sh
# Installs Gecko for this user: the app, the `gecko` command, a menu entry and the .gecko file type.
# `install.sh --remove` takes them away again. Neither touches your scenarios, ranges or hands.
set -eu

here=$(cd "$(dirname "$0")" && pwd -P)
share=${XDG_DATA_HOME:-$HOME/.local/share}
app=$share/gecko-app
link=$HOME/.local/bin/gecko
entry=$share/applications/gecko.desktop
type=$share/mime/packages/gecko.xml
icon=$share/icons/hicolor/scalable/apps/gecko.svg

tell_desktop() {
    update-mime-database "$share/mime" 2>/dev/null || true
    update-desktop-database "$share/applications" 2>/dev/null || true
    touch -c "$share/icons/hicolor"
}

link_is_ours() {
    [ "$(readlink "$link")" = "$app/gecko" ]
}

add() {
    [ -x "$here/gecko" ] || { echo "Run the install.sh that is in the built app's folder." >&2; exit 2; }
    mkdir -p "${link%/*}" "${entry%/*}" "${type%/*}" "${icon%/*}"
    # The old version goes only once the new one is whole.
    rm -rf "$app.new"
    cp -RP "$here" "$app.new"
    chmod -R u+w "$app.new"
    rm -rf "$app"
    mv "$app.new" "$app"

    cp "$app/gecko.svg" "$icon"
    cp "$app/gecko.xml" "$type"
    quoted=$(printf %s "$app/gecko" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    { grep -v '^Exec=' "$app/gecko.desktop"; printf 'Exec="%s" %%f\n' "$quoted"; } >"$entry"
    tell_desktop
    echo "Gecko is in your applications menu, and opens .gecko files."

    if [ -e "$link" ] && ! link_is_ours; then
        echo "$link is another program and stays; this one is $app/gecko."
    else
        ln -sf "$app/gecko" "$link"
        case ":$PATH:" in
            *":${link%/*}:"*) ;;
            *) echo "For the gecko command, add ${link%/*} to your PATH." ;;
        esac
    fi
}

remove() {
    if link_is_ours; then rm "$link"; fi
    rm -rf "$app" "$entry" "$type" "$icon"
    tell_desktop
    echo "Gecko is removed. Your own data stays."
}

case "${1:-}" in
    "") add ;;
    --remove) remove ;;
    *) echo "usage: install.sh [--remove]" >&2; exit 2 ;;
esac
