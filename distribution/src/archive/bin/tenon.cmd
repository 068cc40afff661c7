@echo off
rem Runs Tenon's command line from the archive that this file is in.
setlocal DisableDelayedExpansion

set "TENON_SAMPLES=%~dp0..\samples"
set "TENON_COMMAND=%~0"
set "TENON_JAVA=java"
if not defined JAVA_HOME goto run
set "TENON_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%TENON_JAVA%" goto run
echo error: Tenon needs JDK 17 or later, but there is no "%TENON_JAVA%". Install one, or set JAVA_HOME. 1>&2
exit /b 1

:run
rem The JVM's own warnings would go to standard output.
"%TENON_JAVA%" -Xlog:disable "-Xlog:all=warning:stderr" --enable-native-access=ALL-UNNAMED -Dfile.encoding=UTF-8 %JAVA_OPTS% -cp "%~dp0..\lib\*" dev.tenon.cli.Main %*
exit /b %ERRORLEVEL%
