//go:build unix

package sdlboot

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
)

// Parts of the advice in errors.
const (
	whereToGetLavapipe = "Debian and Ubuntu: sudo apt install libvulkan1 mesa-vulkan-drivers"
	whereToGetLayer    = "Debian and Ubuntu: sudo apt install vulkan-validationlayers"
)

// addSystemVariables adds the variables that only this system needs. They name files, which cleanUp removes.
func addSystemVariables(vars map[string]string, o Options) (cleanUp func(), err error) {
	dir, err := tempDir()
	if err != nil {
		return nil, err
	}
	if !filepath.IsAbs(os.Getenv("XDG_RUNTIME_DIR")) {
		// libwayland prints an error when it has no folder to find no server in.
		vars["XDG_RUNTIME_DIR"] = dir
	}
	if o.Validate {
		settings, err := writeLayerSettings(dir)
		if err != nil {
			return nil, errors.Join(err, os.RemoveAll(dir))
		}
		vars["VK_LAYER_SETTINGS_PATH"] = settings
	}
	return func() { os.RemoveAll(dir) }, nil
}

// installedDrivers lists the Vulkan drivers' manifests in the folders where packages put them.
func installedDrivers() (manifests []string) {
	for _, dir := range filepath.SplitList(cmp.Or(os.Getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share")) {
		files, _ := filepath.Glob(filepath.Join(dir, "vulkan", "icd.d", "*.json"))
		manifests = append(manifests, files...)
	}
	return manifests
}
