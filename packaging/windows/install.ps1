# Installs Gecko for this user: the app, a Start menu entry and the .gecko file type. Untested.
# -Remove takes them away again. Neither touches your scenarios, ranges or hands.
param([switch]$Remove)
$ErrorActionPreference = "Stop"

$app = Join-Path $env:LOCALAPPDATA "Programs\Gecko"
$window = Join-Path $app "gecko-window.exe"
$entry = Join-Path ([Environment]::GetFolderPath("Programs")) "Gecko.lnk"
$suffix = "HKCU:\Software\Classes\.gecko"
$type = "HKCU:\Software\Classes\Gecko.Scenario"

if (-not $Remove -and $PSScriptRoot -eq $app) { throw "Run the install.ps1 of the version to install." }
foreach ($path in $app, $entry, $suffix, $type) {
    if (Test-Path -LiteralPath $path) { Remove-Item -LiteralPath $path -Recurse -Force }
}
if ($Remove) { "Gecko is removed. Your own data stays."; return }

New-Item (Split-Path $app) -ItemType Directory -Force | Out-Null
Copy-Item -LiteralPath $PSScriptRoot $app -Recurse
$shortcut = (New-Object -ComObject WScript.Shell).CreateShortcut($entry)
$shortcut.TargetPath = $window
$shortcut.Save()
New-Item $suffix -Value "Gecko.Scenario" -Force | Out-Null
New-Item $type -Value "Gecko scenario" -Force | Out-Null
New-Item "$type\DefaultIcon" -Value "`"$window`",0" -Force | Out-Null
New-Item "$type\shell\open\command" -Value "`"$window`" `"%1`"" -Force | Out-Null
& (Join-Path $app "gecko.exe") prepare
"Gecko is in the Start menu, and opens .gecko files. Its commands are in $app\gecko.exe."
