; The setup program for Windows, made of dist/gecko: `makensis packaging/windows/setup.nsi`.
; It installs for one user, so it needs no administrator, and it never touches their data.

; Where NSIS can, as on Debian, the setup is 64-bit, and so runs under a Wine with no 32-bit half.
!if /FileExists "${NSISDIR}/Stubs/lzma-amd64-unicode"
    Target amd64-unicode
!else
    Unicode true
!endif

!cd "../.."
!searchparse /file "gecko_desktop/__init__.py" `VERSION = "` VERSION `"`
!define WINDOW "$INSTDIR\gecko-window.exe"
!define CLASSES "Software\Classes"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\Gecko"

Name "Gecko"
OutFile "dist/gecko-${VERSION}-windows-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\Gecko"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor lzma
BrandingText "Gecko ${VERSION}"
ShowInstDetails show
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "build/gecko.ico"
!define MUI_UNICON "build/gecko.ico"
!define MUI_WELCOMEPAGE_TITLE "Install Gecko ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "Gecko is a study tool for No-Limit Hold'em. It is installed for you alone, in$\n$\n\
    $INSTDIR$\n$\nAn earlier version there is replaced. Your scenarios, ranges and hands stay as they are."
!define MUI_FINISHPAGE_TITLE "Gecko is ready"
!define MUI_FINISHPAGE_TEXT "It is in the Start menu, and opens .gecko files."
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Gecko will be removed. Your scenarios, ranges and hands stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "$INSTDIR\${program}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "Gecko is running. Close it, and then choose Retry." /SD IDCANCEL IDCANCEL`
            Abort "Gecko is running, so nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

; By name, since /D can point the setup at a folder that holds other things.
!macro RemoveTheApp
    !insertmacro WaitUntilClosed "gecko.exe"
    !insertmacro WaitUntilClosed "gecko-window.exe"
    SetDetailsPrint textonly
    ${If} ${FileExists} "${WINDOW}"
        RMDir /r "$INSTDIR\_internal"
        RMDir /r "$INSTDIR\licences"
        Delete "$INSTDIR\gecko.exe"
        Delete "${WINDOW}"
    ${EndIf}
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    DetailPrint "Copying Gecko to $INSTDIR"
    !insertmacro RemoveTheApp
    SetOutPath "$INSTDIR"
    File "dist/gecko/gecko-window.exe"  ; First, so that a setup that is cut short is cleared by the next.
    File /r /x gecko-window.exe "dist/gecko/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Gecko.lnk" "${WINDOW}"

    WriteRegStr HKCU "${CLASSES}\.gecko" "" "Gecko.Scenario"
    WriteRegStr HKCU "${CLASSES}\Gecko.Scenario" "" "Gecko scenario"
    WriteRegStr HKCU "${CLASSES}\Gecko.Scenario\DefaultIcon" "" '"${WINDOW}",0'
    WriteRegStr HKCU "${CLASSES}\Gecko.Scenario\shell\open\command" "" '"${WINDOW}" "%1"'
    !insertmacro TellExplorer

    WriteRegStr HKCU "${LISTED}" "DisplayName" "Gecko"
    WriteRegStr HKCU "${LISTED}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${LISTED}" "DisplayIcon" "${WINDOW}"
    WriteRegStr HKCU "${LISTED}" "UninstallString" '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${LISTED}" "NoModify" 1
    WriteRegDWORD HKCU "${LISTED}" "NoRepair" 1

    ; If this fails, the window compiles the same code when it starts.
    SetDetailsPrint both
    DetailPrint "Preparing for this processor, which takes about a minute"
    nsExec::ExecToLog '"$INSTDIR\gecko.exe" prepare'
    Pop $0
SectionEnd

Section Uninstall
    !insertmacro RemoveTheApp
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Gecko.lnk"
    ReadRegStr $0 HKCU "${CLASSES}\.gecko" ""
    ${If} $0 == "Gecko.Scenario"
        DeleteRegKey HKCU "${CLASSES}\.gecko"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\Gecko.Scenario"
    DeleteRegKey HKCU "${LISTED}"
    !insertmacro TellExplorer
    SetDetailsPrint both
    DetailPrint "Gecko is removed. Your own data stays in $LOCALAPPDATA\Gecko"
SectionEnd
