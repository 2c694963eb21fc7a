; The per-user Windows installer. build/_windows.py passes VERSION, PROGRAM, OUTPUT, ICON, KILOBYTES and REMOVALS.
; Silent: Tessera-setup.exe /S /D=C:\Some folder   (/D comes last, without quotes)

; Debian's NSIS has 64-bit stubs, which a Wine with no 32-bit part needs. The Windows one has only x86.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Unicode true
!endif
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true
Name "Tessera"
OutFile "${OUTPUT}"
BrandingText "Tessera ${VERSION}"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tessera"
InstallDir "$LOCALAPPDATA\Programs\Tessera"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"

VIProductVersion "${VERSION}.0"
VIAddVersionKey "ProductName" "Tessera"
VIAddVersionKey "ProductVersion" "${VERSION}"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "FileDescription" "Tessera installer"
VIAddVersionKey "LegalCopyright" "MIT licence"

!include MUI2.nsh
!include LogicLib.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Tessera.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Tessera will be removed. Your settings, tokenizers and lesson progress are kept."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro EachType ACTION
  !insertmacro ${ACTION} .txt
  !insertmacro ${ACTION} .md
  !insertmacro ${ACTION} .docx
  !insertmacro ${ACTION} .odt
  !insertmacro ${ACTION} .rtf
  !insertmacro ${ACTION} .pdf
  !insertmacro ${ACTION} .epub
  !insertmacro ${ACTION} .html
!macroend

; OpenWithProgids adds Tessera to "Open with" and leaves the default program alone.
!macro Offer TYPE
  WriteRegStr HKCU "Software\Classes\${TYPE}\OpenWithProgids" "Tessera.Document" ""
!macroend

!macro Withdraw TYPE
  DeleteRegValue HKCU "Software\Classes\${TYPE}\OpenWithProgids" "Tessera.Document"
!macroend

; A running program cannot be opened for writing. Stop before anything has been changed.
!macro RequireClosed
  ${Do}
    ${IfNot} ${FileExists} "$INSTDIR\Tessera.exe"
      ${Break}
    ${EndIf}
    ClearErrors
    FileOpen $0 "$INSTDIR\Tessera.exe" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Tessera is running. Close it, then press Retry." /SD IDCANCEL IDRETRY +3
    SetErrorLevel 2
    Quit
  ${Loop}
!macroend

!macro RefreshExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RequireClosed
  ; An upgrade: the earlier version knows best which files were its own.
  ${If} ${FileExists} "$INSTDIR\Uninstall Tessera.exe"
    ExecWait '"$INSTDIR\Uninstall Tessera.exe" /S _?=$INSTDIR'
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${PROGRAM}\*"
  WriteUninstaller "$INSTDIR\Uninstall Tessera.exe"
  CreateShortcut "$SMPROGRAMS\Tessera.lnk" "$INSTDIR\Tessera.exe"

  WriteRegStr HKCU "Software\Classes\Tessera.Document" "" "Document"
  WriteRegStr HKCU "Software\Classes\Tessera.Document\DefaultIcon" "" '"$INSTDIR\Tessera.exe",0'
  WriteRegStr HKCU "Software\Classes\Tessera.Document\shell\open\command" "" '"$INSTDIR\Tessera.exe" "%1"'
  !insertmacro EachType Offer

  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "Tessera"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\Tessera.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "Publisher" "The Tessera developers"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\Uninstall Tessera.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\Uninstall Tessera.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1
  !insertmacro RefreshExplorer
SectionEnd

Section Uninstall
  !insertmacro RequireClosed
  !include "${REMOVALS}"
  Delete "$INSTDIR\Uninstall Tessera.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Tessera.lnk"
  !insertmacro EachType Withdraw
  DeleteRegKey HKCU "Software\Classes\Tessera.Document"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  !insertmacro RefreshExplorer
SectionEnd
