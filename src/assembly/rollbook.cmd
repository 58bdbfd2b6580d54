@echo off
rem Runs Rollbook. JAVA_HOME picks the Java, and ROLLBOOK_JAVA_OPTS gives it options such as -Xmx4g.
setlocal DisableDelayedExpansion
set "ROLLBOOK_JAVA=java"
if defined JAVA_HOME set "ROLLBOOK_JAVA=%JAVA_HOME%\bin\java.exe"
if defined JAVA_HOME (if not exist "%ROLLBOOK_JAVA%" goto nojava) else (where /q java || goto nojava)

rem Rollbook writes UTF-8, so the console is switched to it for the length of the command.
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set "ROLLBOOK_PAGE=%%p"
chcp 65001 >nul <nul
"%ROLLBOOK_JAVA%" -XX:-UsePerfData %ROLLBOOK_JAVA_OPTS% -jar "%~dp0..\lib\rollbook.jar" %*
set "ROLLBOOK_CODE=%ERRORLEVEL%"
chcp %ROLLBOOK_PAGE% >nul <nul
exit /b %ROLLBOOK_CODE%

:nojava
echo error: Rollbook needs Java 17 or later, and cannot find it. Install it, or set JAVA_HOME. 1>&2
exit /b 2
