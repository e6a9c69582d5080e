; The installer for one user. windows.py gives it the ${VALUES} that are not defined here.

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include WordFunc.nsh
!include x64.nsh

!define PROGRAM "elbench-desktop.exe"
!define UNINSTALLER "uninstall-elbench.exe"
!define FILE_TYPE "ELBenchDesktop.Experiment"
!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\ELBenchDesktop"

; Exit codes. NSIS's own are 1 (cancelled) and 2 (failed).
!define APP_IS_OPEN 3
!define FOLDER_UNUSABLE 4
!define WINDOWS_TOO_OLD 5

Name "${NAME}"
OutFile "${OUTPUT}"
BrandingText "${NAME} ${VERSION}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
SetCompressorDictSize 48 ; more than one program, so that the second costs next to nothing
AllowSkipFiles off
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!ifdef SIGN
  !finalize '"${PYTHON}" "${SIGN}" "%1"' = 0
  !uninstfinalize '"${PYTHON}" "${SIGN}" "%1"' = 0
!endif

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${NSISDIR}\Contrib\Graphics\Wizard\nsis3-metro.bmp"
!define MUI_DIRECTORYPAGE_TEXT_TOP "$(Introduction)"
!define MUI_FINISHPAGE_TEXT "$(Installed)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "$(OpenNow)"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(ResultsStay)"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows's own language chooses between them. The Chinese is model-written.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

!macro Text id english chinese
  LangString ${id} ${LANG_ENGLISH} "${english}"
  LangString ${id} ${LANG_SIMPCHINESE} "${chinese}"
!macroend
!insertmacro Text Introduction \
  "${NAME} helps you find out which AI model to trust with pupils.$\n$\nIt is installed for you alone and needs no administrator. If you have another version, this one replaces it and your results stay." \
  "${NAME} 帮您判断哪个 AI 模型可以放心给学生使用。$\n$\n本程序只为您本人安装，无需管理员权限。如果已装有其他版本，将替换该版本，您的结果会保留。"
!insertmacro Text Installed \
  "${NAME} is installed. You will find it in the Start menu." \
  "${NAME} 已安装完毕，您可以在“开始”菜单中找到它。"
!insertmacro Text OpenNow "&Open ${NAME} now" "立即打开 ${NAME}(&O)"
!insertmacro Text ResultsStay \
  "This removes ${NAME}. Your results, questions and saved keys stay on this computer, and will be there if you install it again." \
  "即将卸载 ${NAME}。您的结果、题目和已保存的密钥会留在这台电脑上，重新安装后仍可使用。"
!insertmacro Text FileType "${FILE_KIND}" "ELBench 实验"
!insertmacro Text AppIsOpen \
  "${NAME} is open. Nothing was changed. Close it, then choose Retry." \
  "${NAME} 正在运行，尚未做任何更改。请先关闭它，再点击“重试”。"
!insertmacro Text FolderUnusable \
  "You may not save files in $INSTDIR, or another program is installed there. Nothing was changed. Start again and choose another folder." \
  "您无权在 $INSTDIR 中保存文件，或该处已装有其他程序。尚未做任何更改。请重新安装并选择其他文件夹。"
!insertmacro Text WindowsTooOld \
  "${NAME} needs 64-bit Windows 10 or later. Nothing was changed." \
  "${NAME} 需要 64 位 Windows 10 或更高版本。尚未做任何更改。"

VIProductVersion "${VERSION_NUMBER}"
VIAddVersionKey /LANG=0 ProductName "${NAME}"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "${NAME} installer"
VIAddVersionKey /LANG=0 LegalCopyright "${COPYRIGHT}"
VIAddVersionKey /LANG=0 CompanyName "${PUBLISHER}"

!macro GiveUp code
  SetErrorLevel ${code}
  Quit
!macroend

!macro Refuse code text
  MessageBox MB_OK|MB_ICONEXCLAMATION "${text}" /SD IDOK
  !insertmacro GiveUp ${code}
!macroend

; A running program cannot be opened for writing. It is never closed by force: a run may be going.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "${program}"
    ClearErrors
    FileOpen $0 "${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(AppIsOpen)" /SD IDCANCEL IDCANCEL`
      !insertmacro GiveUp ${APP_IS_OPEN}
    ${EndIf}
  ${Loop}
!macroend

!macro WaitUntilAppClosed folder
  !insertmacro WaitUntilClosed "${folder}\${PROGRAM}"
  !insertmacro WaitUntilClosed "${folder}\elbench.exe"
!macroend

!macro AnnounceFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastWin10}
    !insertmacro Refuse ${WINDOWS_TOO_OLD} "$(WindowsTooOld)"
  ${EndIf}
  ; Given a folder that it cannot use, NSIS would install in the usual one and report success.
  System::Call "kernel32::GetCommandLine() t .r0"
  ClearErrors
  ${WordFind} $0 " /D=" "E+1}" $1
  ${IfNot} ${Errors}
    StrCpy $INSTDIR $1
    ${GetRoot} $INSTDIR $0
    ${If} $0 == ""
      !insertmacro Refuse ${FOLDER_UNUSABLE} "$(FolderUnusable)"
    ${EndIf}
  ${EndIf}
FunctionEnd

Function CheckFolder
  ; Other programs made with PyInstaller keep files of the same names in _internal.
  ${If} ${FileExists} "$INSTDIR\_internal\base_library.zip"
  ${AndIfNot} ${FileExists} "$INSTDIR\${UNINSTALLER}"
    !insertmacro Refuse ${FOLDER_UNUSABLE} "$(FolderUnusable)"
  ${EndIf}
  ClearErrors
  CreateDirectory "$INSTDIR"
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    !insertmacro Refuse ${FOLDER_UNUSABLE} "$(FolderUnusable)"
  ${EndIf}
  Delete $0
FunctionEnd

; Its own uninstaller knows its files, so that no outdated library is left to be loaded.
Function RemoveEarlierVersion
  ReadRegStr $1 HKCU "${ENTRY}" InstallLocation
  ${If} $1 != ""
  ${AndIf} ${FileExists} "$1\${UNINSTALLER}"
    !insertmacro WaitUntilAppClosed $1
    ExecWait '"$1\${UNINSTALLER}" /S _?=$1' ; _?= makes it run in place, so that we can wait
    Delete "$1\${UNINSTALLER}"
    RMDir $1
  ${EndIf}
FunctionEnd

Section
  Call CheckFolder
  !insertmacro WaitUntilAppClosed $INSTDIR
  Call RemoveEarlierVersion

  ; These come first, so that an interrupted installation can be removed too.
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  WriteRegStr HKCU "${ENTRY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\${PROGRAM}"
  WriteRegStr HKCU "${ENTRY}" Publisher "${PUBLISHER}"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${SIZE_KB}
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1

  File /r "${BUNDLE}\*"

  SetOutPath "$PROFILE" ; where the app starts, so that nothing is saved among its own files
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "$INSTDIR\${PROGRAM}"
  WriteRegStr HKCU "${CLASSES}\${FILE_SUFFIX}" "" "${FILE_TYPE}"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "$(FileType)"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\${PROGRAM}" "%1"'
  !insertmacro AnnounceFileTypes
SectionEnd

Section Uninstall
  !insertmacro WaitUntilAppClosed $INSTDIR
  SetOutPath "$TEMP"
  !include /CHARSET=UTF8 "${REMOVALS}"
  Delete "$INSTDIR\${UNINSTALLER}"
  RMDir "$INSTDIR"

  Delete "$SMPROGRAMS\${NAME}.lnk"
  ReadRegStr $0 HKCU "${CLASSES}\${FILE_SUFFIX}" ""
  ${If} $0 == "${FILE_TYPE}"
    DeleteRegValue HKCU "${CLASSES}\${FILE_SUFFIX}" ""
    DeleteRegKey /ifempty HKCU "${CLASSES}\${FILE_SUFFIX}"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro AnnounceFileTypes
SectionEnd
