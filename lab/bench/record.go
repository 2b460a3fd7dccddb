package bench

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"re2dlab/lab"
	"re2dlab/renderer"
	"re2dlab/reports"
)

func setup(l *lab.Lab, device *renderer.Device, camera string) reports.Setup {
	// The name alone, so that a scene matches itself in another checkout.
	scene, err := filepath.Abs(l.Scene())
	if err != nil {
		scene = l.Scene()
	}
	return reports.Setup{
		Scene: filepath.Base(scene), Title: l.Title, Camera: camera, View: l.View.String(),
		Width: l.Width, Height: l.Height, Device: device.Name(), CPUs: runtime.NumCPU(),
	}
}

func thisBuild() reports.Build {
	b := reports.Build{Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH}
	if path, err := os.Executable(); err == nil {
		if program, err := os.ReadFile(path); err == nil {
			b.Binary = fmt.Sprintf("%.5x", sha256.Sum256(program))
		}
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			switch s.Key {
			case "vcs.revision":
				b.Commit = s.Value
			case "vcs.modified":
				b.Modified = s.Value == "true"
			}
		}
	}
	return b
}
