package sdlboot

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// setEnvironment steers the Vulkan loader, its layers and Mesa, which SDL gives
// us no other way to reach. They read the variables while a device is created;
// call restore after that, so that the next device and child processes start
// from the user's own.
func setEnvironment(o Options) (restore func(), err error) {
	dir, err := tempDir()
	if err != nil {
		return nil, err
	}
	vars, err := environmentFor(o, dir)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	before := map[string]string{}
	for name, value := range vars {
		if old, ok := os.LookupEnv(name); ok {
			before[name] = old
		}
		_ = os.Setenv(name, value) // fails only for malformed names
	}
	return func() {
		for name := range vars {
			if old, ok := before[name]; ok {
				_ = os.Setenv(name, old)
			} else {
				_ = os.Unsetenv(name)
			}
		}
		_ = os.RemoveAll(dir)
	}, nil
}

func environmentFor(o Options, dir string) (map[string]string, error) {
	vars := map[string]string{"MESA_VK_IGNORE_CONFORMANCE_WARNING": "true"}
	if !filepath.IsAbs(os.Getenv("XDG_RUNTIME_DIR")) {
		// libwayland prints an error when it has no folder to find no server in.
		vars["XDG_RUNTIME_DIR"] = dir
	}
	if o.Software {
		drivers := softwareDrivers()
		if drivers == "" {
			return nil, errors.New("no software Vulkan driver: install Mesa's lavapipe (Debian and Ubuntu: sudo apt install mesa-vulkan-drivers), or leave out --device software")
		}
		// Loaders before 1.3.207 know only the second name.
		vars["VK_DRIVER_FILES"], vars["VK_ICD_FILENAMES"] = drivers, drivers
	}
	if o.Validate {
		settings, err := writeLayerSettings(dir)
		if err != nil {
			return nil, err
		}
		vars["VK_LAYER_SETTINGS_PATH"] = settings
	}
	return vars, nil
}

// softwareDrivers lists lavapipe's manifests: those that the user has named, or else those where
// the loader looks for them. The loader skips those of other architectures.
func softwareDrivers() string {
	found := slices.DeleteFunc(filepath.SplitList(os.Getenv("VK_DRIVER_FILES")), func(file string) bool {
		return !strings.HasPrefix(filepath.Base(file), "lvp_icd")
	})
	if len(found) > 0 {
		return strings.Join(found, string(filepath.ListSeparator))
	}
	for _, dir := range filepath.SplitList(cmp.Or(os.Getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share")) {
		files, _ := filepath.Glob(filepath.Join(dir, "vulkan", "icd.d", "lvp_icd*.json"))
		found = append(found, files...)
	}
	return strings.Join(found, string(filepath.ListSeparator))
}
