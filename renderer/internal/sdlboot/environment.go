package sdlboot

import (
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
	vars := map[string]string{"MESA_VK_IGNORE_CONFORMANCE_WARNING": "true"}
	cleanUp, err := addSystemVariables(vars, o)
	if err != nil {
		return nil, err
	}
	// Without a manifest the loader's own choice may still be lavapipe, as it is under Wine.
	if drivers := softwareDrivers(); o.Software && drivers != "" {
		vars["VK_DRIVER_FILES"] = drivers
		vars["VK_ICD_FILENAMES"] = drivers // loaders before 1.3.207 know only this name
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
		cleanUp()
	}, nil
}

// softwareDrivers lists lavapipe's manifests: those that the user has named, or else those where
// the loader looks for them. The loader skips those of other architectures.
func softwareDrivers() string {
	found := onlyLavapipe(filepath.SplitList(os.Getenv("VK_DRIVER_FILES")))
	if len(found) == 0 {
		found = onlyLavapipe(installedDrivers())
	}
	return strings.Join(found, string(filepath.ListSeparator))
}

func onlyLavapipe(manifests []string) []string {
	return slices.DeleteFunc(manifests, func(file string) bool {
		return !strings.HasPrefix(filepath.Base(file), "lvp_icd")
	})
}
