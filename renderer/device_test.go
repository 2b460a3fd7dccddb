package renderer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"re2dlab/renderer/internal/gpu"

	"github.com/Zyko0/go-sdl3/sdl"
)

var validatedSoftware = DeviceOptions{Software: true, Validate: true}

// openValidated skips where lavapipe or the layer is missing, unless
// RE2DLAB_REQUIRE_GPU is set. The caller closes the device.
func openValidated(t *testing.T) *Device {
	t.Helper()
	d, err := OpenDevice(validatedSoftware)
	if err != nil && os.Getenv("RE2DLAB_REQUIRE_GPU") == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func skipWithoutDevice(t *testing.T) {
	t.Helper()
	if err := openValidated(t).Close(); err != nil {
		t.Fatal(err)
	}
}

func TestDeviceWorksFromAnyGoroutine(t *testing.T) {
	d := openValidated(t)
	if !strings.Contains(d.Name(), "llvmpipe") {
		t.Errorf("the software device is %q, want llvmpipe", d.Name())
	}
	first, err := d.Shader("ui.plain.frag")
	if err != nil {
		t.Fatal(err)
	}
	closed := make(chan error)
	go func() {
		if again, err := d.Shader("ui.plain.frag"); again != first {
			t.Errorf("second Shader call = %p, %v; want the cached %p", again, err, first)
		}
		closed <- d.Close()
	}()
	if err := <-closed; err != nil {
		t.Error(err)
	}
	if err := d.Close(); err != nil {
		t.Errorf("second Close: %v", err)
	}
}

// The faults happen in a child, so that no other open device hears of them.
func TestValidationFaultFailsClose(t *testing.T) {
	skipWithoutDevice(t)
	for action, want := range map[string]string{
		"vulkan-fault": "VUID-VkSamplerCreateInfo-maxLod",
		"leak":         "VUID-vkDestroyDevice-device",
		"sdl-fault":    "assertion failed",
	} {
		child := runDeviceChild(t, action, validatedSoftware)
		if _, closeError, _ := strings.Cut(child.stderr, "GPU validation failed"); !strings.Contains(closeError, want) || child.stdout != "" {
			t.Errorf("%s: stdout %q, stderr %q; want Close to report %q", action, child.stdout, child.stderr, want)
		}
	}
}

func TestDeviceIsSilent(t *testing.T) {
	skipWithoutDevice(t)
	for _, o := range []DeviceOptions{{}, validatedSoftware} {
		if child := runDeviceChild(t, "", o); child.stdout+child.stderr != "" {
			t.Errorf("%+v printed %q and %q", o, child.stdout, child.stderr)
		}
	}
}

func TestSignalEndsHeadlessProcess(t *testing.T) {
	skipWithoutDevice(t)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		child := runDeviceChild(t, signal.String(), validatedSoftware)
		if want := "signal: " + signal.String(); child.status != want {
			t.Errorf("the child ended with %q, want %q", child.status, want)
		}
	}
}

func TestDeviceErrorsSayWhatToDo(t *testing.T) {
	skipWithoutDevice(t)
	missing := t.TempDir() + "/missing"
	want := func(text string, o DeviceOptions, env ...string) {
		t.Helper()
		child := runDeviceChild(t, "", o, env...)
		if !strings.Contains(child.stderr, text) || strings.Count(child.stderr, "\n") != 1 || child.stdout != "" {
			t.Errorf("%+v with %q: stdout %q, stderr %q; want one line with %q", o, env, child.stdout, child.stderr, text)
		}
	}
	want(`unknown GPU back end "glide"; use --gpu vulkan`, DeviceOptions{Backend: "glide"})
	want(`"metal" is not available`, DeviceOptions{Backend: "metal"})
	want("no display: run from a desktop", DeviceOptions{Window: true})
	want("apt install libvulkan1", DeviceOptions{}, "VK_DRIVER_FILES="+missing, "VK_ICD_FILENAMES="+missing)
	want("no software Vulkan driver", DeviceOptions{Software: true}, "XDG_DATA_DIRS="+missing)
	want("apt install vulkan-validationlayers", DeviceOptions{}, "RE2DLAB_VALIDATE=1", "VK_LAYER_PATH="+missing)
	want("set TMPDIR", DeviceOptions{}, "TMPDIR="+missing)
}

func TestBackends(t *testing.T) {
	skipWithoutDevice(t)
	backends, err := Backends()
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range backends {
		if b.Name == "vulkan" && b.Usable && b.Detail != "" {
			return
		}
	}
	t.Errorf("Backends() = %+v, want a usable vulkan with its adapter", backends)
}

type deviceChild struct{ stdout, stderr, status string }

// runDeviceChild runs TestDeviceChild in a process with no desktop session, and
// checks that it leaves no temporary file however it ends.
func runDeviceChild(t *testing.T, action string, o DeviceOptions, env ...string) deviceChild {
	t.Helper()
	options, err := json.Marshal(o)
	if err != nil {
		t.Fatal(err)
	}
	temp := t.TempDir()
	cmd := exec.Command(os.Args[0], "-test.run=^TestDeviceChild$")
	cmd.Env = append([]string{"TMPDIR=" + temp, "XDG_CACHE_HOME=" + t.TempDir(), "DEVICE_CHILD=" + string(options), "DEVICE_ACTION=" + action}, env...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	if left, err := os.ReadDir(temp); err != nil || len(left) > 0 {
		t.Errorf("%q left %v in the temporary folder (%v)", action, left, err)
	}
	return deviceChild{stdout.String(), stderr.String(), cmd.ProcessState.String()}
}

// TestDeviceChild is the body of runDeviceChild's process.
func TestDeviceChild(*testing.T) {
	var o DeviceOptions
	if json.Unmarshal([]byte(os.Getenv("DEVICE_CHILD")), &o) != nil {
		return
	}
	d, err := OpenDevice(o)
	if err == nil {
		actOnDevice(d.GPU(), os.Getenv("DEVICE_ACTION"))
		err = d.Close()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	syscall.Exit(0) // before the test runner prints its verdict
}

func actOnDevice(gpu *sdl.GPUDevice, action string) {
	raise := func(signal syscall.Signal) {
		if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(signal) == nil {
			time.Sleep(5 * time.Second)
		}
	}
	switch action {
	case "vulkan-fault":
		sampler, _ := gpu.CreateSampler(&sdl.GPUSamplerCreateInfo{MinLod: 2, MaxLod: 1})
		gpu.ReleaseSampler(sampler)
	case "leak":
		_, _ = gpu.CreateSampler(&sdl.GPUSamplerCreateInfo{})
	case "sdl-fault":
		_, _ = gpu.CreateTexture(&sdl.GPUTextureCreateInfo{Format: sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM})
	case syscall.SIGINT.String():
		raise(syscall.SIGINT)
	case syscall.SIGTERM.String():
		raise(syscall.SIGTERM)
	}
}

func TestAFormatThatTheDeviceLacksIsNamed(t *testing.T) {
	d := openValidated(t)
	c := gpu.NewContext(d.GPU(), d.gpu.Format)
	both := sdl.GPU_TEXTUREUSAGE_COLOR_TARGET | sdl.GPU_TEXTUREUSAGE_SAMPLER
	c.Size(&gpu.Texture{Name: "odd", Format: sdl.GPU_TEXTUREFORMAT_D32_FLOAT, Usage: both}, 8, 8)
	err := c.Err()
	c.Close()
	const want = "make odd: it has no d32f textures that can be both drawn to and sampled"
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v", err)
	}
	if err := d.Close(); err != nil {
		t.Error(err)
	}
}
