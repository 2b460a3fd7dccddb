package sdlboot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/Zyko0/go-sdl3/sdl"
)

const vulkan, metal = "vulkan", "metal"

// shaderFormats holds the back ends that we have shaders for.
var shaderFormats = map[string]sdl.GPUShaderFormat{vulkan: sdl.GPU_SHADERFORMAT_SPIRV, metal: sdl.GPU_SHADERFORMAT_MSL}

// chooseBackend picks among the back ends that SDL was built with for a system.
func chooseBackend(o Options, built []string, system string) (string, error) {
	usual := vulkan
	if slices.Contains(built, metal) && !o.Software {
		usual = metal
	}
	switch name := strings.ToLower(cmp.Or(o.Backend, usual)); {
	case name == "d3d12" || name == "direct3d12":
		return "", fmt.Errorf("GPU back end %q is not available: re2dlab's shaders have not been compiled for it "+
			"(as DXBC or DXIL), so on Windows it uses Vulkan; use --gpu %s", name, usual)
	case shaderFormats[name] == 0:
		return "", fmt.Errorf("unknown GPU back end %q; use --gpu %s, or see --list-gpu", name, usual)
	case !slices.Contains(built, name):
		return "", fmt.Errorf("GPU back end %q is not available on %s; use --gpu %s", name, system, usual)
	case name == metal && o.Software:
		return "", fmt.Errorf("GPU back end %q has no software device; leave out --device software", name)
	default:
		return name, nil
	}
}
