// Package windowstest does a user's jobs with re2dlab.exe, from end to end. It has only tests, and
// they are a Windows program themselves: they press keys, hold files and paste commands through
// Windows' own calls. "make test-windows" runs them under Wine.
//
//	RE2DLAB_TEST_PROGRAM  the re2dlab.exe to test, built with the window
//	RE2DLAB_TEST_DRIVE    a folder on another drive than the temporary one, if there is one
//	RE2DLAB_TEST_SHARE    a folder on a network share, likewise
//
// No test depends on where a panel is. A scene's script tells what it has seen through the window's title.
package windowstest
