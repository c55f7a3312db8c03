; A per-user installer, which needs no administrator. packages.py defines VERSION, APP, STAGE and OUT.
Unicode true
; Debian's NSIS can make a 64-bit installer, and wine without its 32-bit half runs no other.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 32

Name "cellgui ${VERSION}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\cellgui"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "cellgui"
VIAddVersionKey FileDescription "cellgui installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "GPL, version 3 or later"

!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\cellgui"
!define MUI_ICON "${STAGE}\cellgui.ico"
!define MUI_UNICON "${STAGE}\cellgui.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\cellgui.exe"
!include MUI2.nsh
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_LICENSE "${APP}\licences\cellgui.txt"
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Only what was installed goes: the user may have saved work into the folder.
!macro RemoveApp
  retry:
  ClearErrors
  Delete "$INSTDIR\cellgui.exe"
  IfErrors 0 closed
  MessageBox MB_RETRYCANCEL "cellgui is open. Save your work and close it, then choose Retry." /SD IDCANCEL IDRETRY retry
  Abort
  closed:
  Delete "$INSTDIR\cellgui-batch.exe"
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
!macroend

Section
  !insertmacro RemoveApp
  SetOutPath "$INSTDIR"
  File /r "${APP}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\cellgui.lnk" "$INSTDIR\cellgui.exe"
  WriteRegStr HKCU "${KEY}" DisplayName "cellgui"
  WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${KEY}" DisplayIcon "$INSTDIR\cellgui.exe"
  WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${KEY}" NoModify 1
  WriteRegDWORD HKCU "${KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveApp
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\cellgui.lnk"
  RMDir /r "$LOCALAPPDATA\cellgui\Cache"
  DeleteRegKey HKCU "${KEY}"
SectionEnd
