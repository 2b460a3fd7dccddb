package golden

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"

	"re2dlab/renderer"
)

// OpenDevice opens a headless device for goldens: Mesa's lavapipe, so that all machines agree, or
// else, as software tells, a back end's GPU.
func OpenDevice(backend string) (device *renderer.Device, software bool, err error) {
	if device, err = renderer.OpenDevice(renderer.DeviceOptions{Backend: backend, Software: true}); err == nil {
		return device, true, nil
	}
	device, err = renderer.OpenDevice(renderer.DeviceOptions{Backend: backend})
	return device, false, err
}

// A Check makes a Review in the background, on a device of its own, so that a window goes on
// answering. Its methods belong to the goroutine that started it.
type Check struct {
	device  *renderer.Device
	stopped atomic.Bool
	ended   chan struct{}
	review  *Review // once ended
	err     error   // likewise

	mu      sync.Mutex
	entries []*Entry
	total   int
}

// Start begins a check. It opens the device itself, in place of the options'. Another goroutine
// calls wake after each shot, and at the end.
func Start(scene string, o Options, wake func()) (*Check, error) {
	var err error
	if o.Device, _, err = OpenDevice(""); err != nil {
		return nil, err
	}
	c := &Check{device: o.Device, ended: make(chan struct{})}
	go func() {
		runtime.LockOSThread() // where SDL keeps its errors
		defer runtime.UnlockOSThread()
		defer wake()
		defer close(c.ended)
		if c.review, c.err = Open(scene, o); c.err != nil {
			return
		}
		defer c.review.Close()
		for more := true; more; more = !c.stopped.Load() && c.review.Step() {
			c.mu.Lock()
			c.entries = c.review.Entries()
			_, c.total = c.review.Progress()
			c.mu.Unlock()
			wake()
		}
	}()
	return c, nil
}

// Entries returns what has been judged so far, worst first, and how many there are to judge in all.
func (c *Check) Entries() (entries []*Entry, total int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.entries, c.total
}

// Stop has the check end after the present shot, without waiting for that.
func (c *Check) Stop() { c.stopped.Store(true) }

// Result returns neither a review nor an error until the check has ended. The review is for
// deciding on, and takes no more steps.
func (c *Check) Result() (*Review, error) {
	select {
	case <-c.ended:
		c.err = cmp.Or(c.err, c.device.Close())
		return c.review, c.err
	default:
		return nil, nil
	}
}

// Close stops the check, and waits until it has let go of its device.
func (c *Check) Close() error {
	c.Stop()
	<-c.ended
	return c.device.Close()
}
