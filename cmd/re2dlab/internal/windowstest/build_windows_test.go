package windowstest

import (
	"debug/pe"
	"os"
	"slices"
	"strings"
	"testing"

	"re2dlab/internal/shell"
)

func (u *user) wantSubsystem(want uint16) {
	u.Helper()
	file, err := pe.Open(u.program)
	u.must(err)
	defer file.Close() //nolint:errcheck // it is only read
	if got := file.OptionalHeader.(*pe.OptionalHeader64).Subsystem; got != want {
		u.Errorf("%s has subsystem %d, want %d", u.program, got, want)
	}
}

func TestTheProgramIsAConsoleOneThatNeedsOnlyWindowsOwnDLLs(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.wantSubsystem(pe.IMAGE_SUBSYSTEM_WINDOWS_CUI)
	u.paste(badInput, "re2dlab no-such-command --no-such-flag")

	file, err := pe.Open(re2dlab)
	u.must(err)
	defer file.Close() //nolint:errcheck // it is only read
	symbols, err := file.ImportedSymbols()
	if err != nil || len(symbols) == 0 {
		t.Fatalf("it imports nothing: %v", err)
	}
	own := []string{"kernel32.dll", "msvcrt.dll", "shell32.dll", "user32.dll"}
	for _, symbol := range symbols {
		if _, library, _ := strings.Cut(symbol, ":"); !slices.Contains(own, strings.ToLower(library)) {
			t.Errorf("it imports %s", symbol)
		}
	}
}

func TestABuiltGameIsWindowedAndPlays(t *testing.T) {
	u := newUser(t)
	u.run(0, "shot", "my cell", "--camera", "red", "-o", "folder.png")
	build := []string{"build", "--project", "my cell", "--out", `выпуск\my game`}
	u.wantText(u.run(0, build...).out, `выпуск\my game.exe: `)
	game := u.as(`выпуск\my game.exe`)
	game.wantSubsystem(pe.IMAGE_SUBSYSTEM_WINDOWS_GUI)

	a := game.doubleClick("келья")
	a.play()
	a.titleGets("clicked", func() { clickMiddle(a.window) })
	a.quit(0, a.close)

	u.must(os.RemoveAll(u.path("my cell")))
	game.run(0, "shot", "--camera", "red", "-o", "built.png")
	u.wantSamePicture("built.png", "folder.png")
	u.wantText(u.paste(0, shell.Join(game.program, "--version")).out, "windows/amd64")
	u.wantText(game.printedInTerminal("--version"), "windows/amd64")
	u.wantText(game.printedInTerminal("--gpu", "глайд"), `unknown GPU back end "глайд"`)

	whole := u.read(game.program)
	u.persist(func() error { return os.Truncate(game.program, int64(len(whole)-1)) })
	a = game.doubleClick("my game")
	u.wantText(a.message(), "the file is cut short")
	a.quit(badInput, a.close)
}

func TestBuildTakesThePrintedFlagForAnOutsideFile(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	far := u.elsewhere("RE2DLAB_TEST_DRIVE")
	u.write(far+`\wall.png`, string(u.read(`my cell\`+cellPictureFile)))
	outside := strings.ReplaceAll(far+`\wall.png`, `\`, `\\`)
	u.write(`my cell\`+cellMapFile, strings.Replace(cellMap(50), `..\\art\\mur café.png`, outside, 1))

	const build = `re2dlab build --project "my cell" --no-encrypt --out game `
	_, flag, _ := strings.Cut(lastLine(u.paste(badInput, build).log), "share, give ")
	u.paste(0, build+flag)
	if strings.Contains(string(u.read("game.exe")), oddName) {
		t.Error("the game holds a path of this machine")
	}
	u.run(0, "shot", "my cell", "-o", "folder.png")
	u.must(os.RemoveAll(far))
	u.as("game.exe").run(0, "shot", "-o", "built.png")
	u.wantSamePicture("built.png", "folder.png")
}
