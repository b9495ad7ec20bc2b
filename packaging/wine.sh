#!/bin/sh
# Runs a Windows Python under Wine, in this checkout: `packaging/wine.sh -m pytest tests/base`.
# It needs Debian 12's wine, wine64, binutils, gcc and xvfb, and micromamba.
# The first run takes a few minutes and 2 GB, in GECKO_WINE.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
home=${GECKO_WINE:-$root/build/wine}
python=$home/python
site=$python/Lib/site-packages
export WINEPREFIX="$home/prefix" WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase,mscms=n,b'
export WINEPATH="Z:$python;Z:$python/Library/bin"
# Off screen, Qt finds no fonts on Windows. Wine passes a QT_ variable on only with this prefix.
export WINEQT_QPA_FONTDIR="Z:$root/resources/fonts"

# Wine 8 lacks parts of three libraries. Each export that is not forwarded returns 0.
stub() {
    name=$1
    shift
    { echo EXPORTS; for export in "$@"; do
        case $export in *=*) echo "$export" ;; *) echo "$export=nothing" ;; esac
    done; } >"$home/$name.def"
    ld -m i386pep --shared -e start -o "$WINEPREFIX/drive_c/windows/system32/$name.dll" \
        "$home/stub.obj" "$home/$name.def"
}

set_up() {
    mkdir -p "$home"
    # Python 3.12 crashes Wine's `platform` probe.
    micromamba create -q -y -p "$python" --platform win-64 -c conda-forge python=3.11 pip
    # This pip judges markers by the system that it runs on, so what only Windows needs is named here.
    python3 -m pip install -q --platform win_amd64 --python-version 3.11 --only-binary :all: --upgrade \
        --target "$site" --constraint "$root/constraints.txt" "$root[test,app]" colorama tzdata pefile pywin32-ctypes
    rm -r "$site/engine" "$site/gecko_desktop"
    echo "Z:$root" >"$site/gecko.pth"
    wineboot -i
    winecfg -v win10
    printf '.globl start, nothing\nstart: movl $1, %%eax\nret\nnothing: xorl %%eax, %%eax\nret\n' |
        as -o "$home/stub.o"
    objcopy -O pe-x86-64 "$home/stub.o" "$home/stub.obj"
    stub bcryptprimitives ProcessPrng=advapi32.SystemFunction036
    stub icuuc $(objdump -p "$site/PySide6/Qt6Core.dll" | grep -oE '\b(ucnv|UCNV)_\w+')
    stub mscms GetColorProfileFromHandle CloseColorProfile WcsCreateIccProfile OpenColorProfileW
    cp "$WINEPREFIX/drive_c/windows/system32/mscms.dll" "$site/PySide6"
    wineserver -w
    # Wine's own is too old for numpy, and a built app looks for it only where Windows has it.
    cp "$python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32"
    touch "$home/ready"
}

[ -n "${GECKO_WINE_DISPLAY:-}" ] || GECKO_WINE_DISPLAY=1 exec xvfb-run -a -s '-screen 0 1920x1080x24' "$0" "$@"
[ -e "$home/ready" ] || set_up
cd "$root"
# Wine wants pipes for all three streams, and the status has to come from the middle of the pipeline.
: | { status=0; wine "$python/python.exe" "$@" 2>&1 || status=$?; echo $status >"$home/status.$$"; } | cat
status=$(cat "$home/status.$$")
rm "$home/status.$$"
exit "$status"
