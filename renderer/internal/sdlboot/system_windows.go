package sdlboot

import "golang.org/x/sys/windows/registry"

// Parts of the advice in errors.
const (
	whereToGetLavapipe = "unpack a build of Mesa for Windows, and set VK_DRIVER_FILES to its lvp_icd.x86_64.json"
	whereToGetLayer    = "it is part of the Vulkan SDK"
)

// addSystemVariables has none to add on Windows.
func addSystemVariables(map[string]string, Options) (cleanUp func(), err error) {
	return func() {}, nil
}

// flushLayer has nothing to wait for: Windows has no path to a pipe's end, so the validation layer
// prints its messages itself.
func flushLayer() {}

// installedDrivers lists the manifests of the Vulkan drivers that belong to no adapter.
func installedDrivers() []string {
	return enabledDrivers(registry.LOCAL_MACHINE, `SOFTWARE\Khronos\Vulkan\Drivers`)
}

// enabledDrivers reads a key whose values are named for manifests. A value of 0 enables its driver.
func enabledDrivers(root registry.Key, path string) (manifests []string) {
	key, err := registry.OpenKey(root, path, registry.QUERY_VALUE)
	if err != nil {
		return nil
	}
	defer key.Close() //nolint:errcheck // it is only read
	names, _ := key.ReadValueNames(0)
	for _, name := range names {
		if disabled, _, err := key.GetIntegerValue(name); err == nil && disabled == 0 {
			manifests = append(manifests, name)
		}
	}
	return manifests
}
