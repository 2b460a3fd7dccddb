package windowstest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/windows"

	"re2dlab/reports"
	"re2dlab/world/convert/wadtest"
)

func lastLine(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.TrimSpace(lines[len(lines)-1])
}

func TestGoldensAreApprovedByThePrintedCommand(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	shots := []string{"con", "aux", "NUL.txt", "вид: a/b?", `"quoted" & 100%PATH% $(x)`, `-dash\`}
	u.write(`my cell\project.json`, cellProject(shots...))

	first := u.run(checkFailed, "golden", "check", u.path("my cell"), "--out", `out\kept`, "--html", `out\review.html`)
	u.wantText(first.out, "on llvmpipe")
	if first.log != "" {
		t.Errorf("it has drawn on lavapipe, and says: %s", first.log)
	}
	u.wantText(string(u.read(`out\review.html`)), "вид: a/b?")
	u.wantText(u.paste(0, lastLine(first.out)).out, "6 approved")
	u.picture(`my cell\golden\%63on.png`)
	u.run(0, "golden", "check", "my cell", "--device", "software")

	u.write(`my cell\`+cellMapFile, cellMap(90))
	var changed reports.DiffReport
	u.result(&changed, checkFailed, "golden", "check", "my cell", "con", "--out", `out\changed`)
	u.wantText(changed.Shots[0].Cause, "cell")
	u.paste(0, changed.Shots[0].Command)
	u.run(0, "shot", "my cell", "--camera", "con", "-o", "con shot.png")
	u.wantSamePicture("shot.png", "con shot.png")

	viewer := u.hold(`my cell\golden\%63on.png`, windows.GENERIC_READ, windows.FILE_SHARE_READ)
	approve := []string{"golden", "approve", "my cell", "con", "--from", `out\changed`}
	u.wantText(u.run(badInput, approve...).log, "another program has it open")
	u.must(viewer.Close())
	u.wantText(u.run(0, approve...).out, "approved con (changed)")
}

// They were approved on Linux.
func TestTheBuiltInGoldensPass(t *testing.T) {
	t.Parallel()
	newUser(t).run(0, "golden", "check", "final_acceptance", "camera_05_shadow")
}

func TestAReportHasTheTimeOfEveryStage(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	var run reports.Run
	u.result(&run, 0, "bench", "my cell", "--spin", "--runs", "1", "--frames", "20", "-o", `замеры\run.json`)
	// On Go's own clock, most frames would take no time in these stages.
	for _, stage := range []string{"visibility_ms", "light_cull_ms", "shadow_ms", "surface_build_ms", "gpu_submit_ms"} {
		if run.Summary[stage].P50 <= 0 {
			t.Errorf("%s is %+v", stage, run.Summary[stage])
		}
	}
	u.run(0, "report", `замеры\run.json`, "-o", `замеры\report.html`)
	u.wantText(string(u.read(`замеры\report.html`)), "my cell", "llvmpipe")
}

func TestAWADIsImported(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	level := wadtest.Map{Things: []wadtest.Thing{{X: 9, Y: 64, Type: 1}, {X: 99, Y: 64, Type: 3001}}}
	room := wadtest.Room(0, 128)
	room.CeilingFlat = "AUX" // which no file can be called
	level.Box(0, 0, 128, 128, room)
	flats := wadtest.Between("F", wadtest.Lump{Name: "AUX", Data: make([]byte, 64*64)})
	u.write(`игра\BASE.WAD`, string(wadtest.File("IWAD", wadtest.Art())))
	u.write(`мод\my level.wad`, string(wadtest.File("PWAD", level.Doom("E1M1"), flats)))
	source := []string{u.path(`мод\my level.wad`), "--iwad", `игра\base.wad`}
	for range 2 { // the second finds the files of the first
		u.run(0, slices.Concat([]string{"import"}, source, []string{"-o", `сцены\level`})...)
	}
	u.run(0, "shot", `сцены\level`, "--width", "64", "--height", "36", "-o", "imported.png")
	u.run(0, slices.Concat([]string{"shot"}, source, []string{"--width", "64", "--height", "36", "-o", "direct.png"})...)
	u.wantSamePicture("imported.png", "direct.png")
}

func TestATiledMapIsImported(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.write(`город\town.tmx`, `<map orientation="orthogonal" width="2" height="2" tilewidth="2" tileheight="2">
		<tileset firstgid="1" name="t" tilewidth="2" tileheight="2" tilecount="1" columns="1">
			<image source="..\my cell\`+cellPictureFile+`" width="2" height="2"/>
		</tileset>
		<layer name="ground" width="2" height="2"><data encoding="csv">1,1,1,1</data></layer>
	</map>`)
	u.run(0, "import", u.path(`город\town.tmx`), "-o", "town")
	u.run(0, "shot", "town", "--width", "64", "--height", "36", "-o", "town.png")
	u.picture("town.png")
}

func TestAllRunsShareOneSDL(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for range 2 {
		u.wantText(u.run(0, "--list-gpu").out, "vulkan     ready", "DXBC")
	}
	libraries, err := os.ReadDir(filepath.Join(os.Getenv("LocalAppData"), "re2dlab", "sdl"))
	libraries = slices.DeleteFunc(libraries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) != ".dll" })
	if err != nil || len(libraries) != 1 {
		t.Errorf("the cache holds %v (%v)", libraries, err)
	}
}
