package shaders

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"re2dlab/shaders/internal/catalog"
)

// SDL_CreateGPUShader on Metal: textures and samplers count from 0, and buffers
// are the uniform ones followed by the storage ones. The slots that the test
// expects come from the GLSL text, not from the SPIR-V that the generator reads.
func TestMetalResourceOrder(t *testing.T) {
	declared := regexp.MustCompile(`binding = (\d+)\) (?:uniform [iu]?sampler\w+|uniform|readonly buffer) (\w+)`)
	argument := regexp.MustCompile(`(constant |device )?(\S+?)&? (\w+) \[\[(buffer|texture|sampler)\((\d+)\)\]\]`)
	targets, faults := catalog.AllTargets(os.DirFS("."))
	if faults != nil {
		t.Fatal(faults)
	}
	seen := map[string]bool{}
	for _, target := range targets {
		if target.ForLavapipe() {
			continue
		}
		p, err := (*Set)(nil).Load(target.Name)
		must(t, err)
		bindings := map[string]int{}
		for _, text := range target.Texts {
			for _, m := range declared.FindAllStringSubmatch(text, -1) {
				bindings[m[2]], _ = strconv.Atoi(m[1])
			}
		}
		stage := map[bool]string{false: "vertex", true: "fragment"}[p.Fragment]
		entry := regexp.MustCompile(`(?m)^` + stage + ` \w+ main0\((.*)`).FindStringSubmatch(p.MSL)
		if entry == nil {
			t.Fatalf("%s has no %s function main0", target.Name, stage)
		}
		for _, m := range argument.FindAllStringSubmatch(entry[1], -1) {
			name, shift := strings.TrimSuffix(m[3], "Smplr"), 0
			if m[4] == "buffer" {
				name = m[2]
			}
			if m[1] == "device " {
				shift = p.UniformBuffers - p.Samplers
			}
			if binding, ok := bindings[name]; !ok || m[5] != strconv.Itoa(binding+shift) {
				t.Errorf("%s: %s, want slot %d (declared: %v)", target.Name, m[0], binding+shift, ok)
			}
			seen[m[1]+m[4]] = true
		}
	}
	if len(seen) != 4 {
		t.Errorf("checked only %v, want both kinds of buffer, textures and samplers", seen)
	}
}
