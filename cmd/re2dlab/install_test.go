package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestNewSceneIsCleanAndWiredUp(t *testing.T) {
	u := newUser(t).withGPU()
	for dir, c := range map[string][2]string{"starter": {"", "map"}, "station": {"--from final_acceptance", "station"}} {
		u.run("new "+dir+" "+c[0], 0)
		name := dir + "/" + c[1] + ".re2dmap"
		if r := u.result("compile "+name, 0); len(r["warnings"].([]any)) > 0 {
			t.Errorf("%s: %v", name, r["warnings"])
		}
		schema := regexp.MustCompile(`"\$schema": "(.*)"`).FindSubmatch(u.read(name))
		for copied, original := range map[string]string{string(schema[1]): "docs/re2dmap.schema.json", "re2d.d.ts": "lab/re2d.d.ts"} {
			if want, err := os.ReadFile("../../" + original); err != nil || string(u.read(dir+"/"+copied)) != string(want) {
				t.Errorf("%s/%s is not %s (%v)", dir, copied, original, err)
			}
		}
	}
	u.run("shot starter --camera yard --time 0.1 --width 64 --height 36 -o yard.png", 0)
	u.run("new starter", badInput, "is not empty")
	u.run("new bad --from bad.re2dmap", badInput, "ceiling 3")
	u.run("new room --from cell/cell.re2dmap", 0)
	u.run("compile room/cell.re2dmap", 0)

	u.must(os.WriteFile(filepath.Join(u.dir, "cell/jsconfig.json"), []byte("mine"), 0o666))
	if u.run("new copy --from cell", 0); string(u.read("copy/jsconfig.json")) != "mine" || string(u.read("copy/main.js")) != string(u.read("cell/main.js")) {
		t.Error("a copy differs from its scene")
	}
}

func TestVersionNeedsNoOtherArgument(t *testing.T) {
	if out := newUser(t).run("shot --version", 0); !regexp.MustCompile(`^re2dlab \S+, go1\.\S+ \w+/\w+`).MatchString(out) {
		t.Errorf("--version prints %q", out)
	}
}

func TestEveryExampleParses(t *testing.T) {
	for command, lines := range examples {
		for _, line := range lines {
			line, _, _ = strings.Cut(line, " > ")
			context, err := kong.Must(&commandLine{}).Parse(strings.Fields(line)[1:])
			if err != nil || command != "" && context.Selected().Path() != command {
				t.Errorf("%s is no example of %q: %v", line, command, err)
			}
		}
	}
	if help := newUser(t).run("golden diff --help", 0); !strings.Contains(help, examples["golden diff"][0]) {
		t.Errorf("the help has no example:\n%s", help)
	}
}

func TestBashCompletes(t *testing.T) {
	u := newUser(t)
	for typed, want := range map[string]string{
		"bu": "build", "fin": "final_acceptance", "--hea": "--headless", "golden ap": "approve", "build --no-e": "--no-encrypt",
		"shot cell --view dep": "depth", "shot cell --device = s": "software", "new x --from ren": "render_lab", "shot cell -o f": "", "completion z": "zsh",
	} {
		self := u.command("")
		cmd := exec.CommandContext(t.Context(), "bash", "-c", `source <("$0" completion bash)
			COMP_WORDS=("$0" $1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _re2dlab "$0"; echo -n "${COMPREPLY[*]}"`, self.Path, typed)
		cmd.Env = self.Env
		if out, err := cmd.CombinedOutput(); err != nil || string(out) != want {
			t.Errorf("%q completes to %q, %v; want %q", typed, out, err, want)
		}
	}
}
