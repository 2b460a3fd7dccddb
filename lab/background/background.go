// Package background draws on a goroutine and a GPU device of its own, so that a window on another
// device goes on answering.
//
//	device := background.New(open, wake)
//	defer device.Close()
//	task := background.Start(device, func() (T, error) { … })
//	if task.Done() { value, err := task.Wait() }
package background

import (
	"runtime"
	"time"

	"re2dlab/renderer"
)

// A Device runs tasks one at a time, so that none disturbs the timing of another. Its methods, but for
// Pause, belong to the goroutine that made it.
type Device struct {
	open func() (*renderer.Device, error)
	wake func()

	gpu         *renderer.Device // nil until Open
	err         error
	short, long chan func()
	ended       chan struct{}
	nextPause   time.Time
}

// mostWaiting is more tasks than a window has under way at once.
const mostWaiting = 64

// New returns a device that is opened when it is first needed. wake is called after each task, on its goroutine.
func New(open func() (*renderer.Device, error), wake func()) *Device {
	return &Device{open: open, wake: wake}
}

// Open returns the GPU's device, which only tasks may use. It tries to open that once.
func (d *Device) Open() (*renderer.Device, error) {
	if d.gpu != nil || d.err != nil {
		return d.gpu, d.err
	}
	d.gpu, d.err = d.open()
	if d.err == nil {
		d.short = make(chan func(), mostWaiting)
		d.long = make(chan func(), mostWaiting)
		d.ended = make(chan struct{})
		go d.serve()
	}
	return d.gpu, d.err
}

func (d *Device) serve() {
	runtime.LockOSThread() // SDL keeps its errors by thread
	defer runtime.UnlockOSThread()
	defer close(d.ended)
	for {
		select {
		case work := <-d.short:
			work()
		case work, more := <-d.long:
			if !more {
				return
			}
			work()
		}
	}
}

// Pause lets a short task that is waiting run, unless those have had half of the time. Only a long task may call it.
func (d *Device) Pause() {
	started := time.Now()
	if started.Before(d.nextPause) {
		return
	}
	select {
	case work := <-d.short:
		work()
		d.nextPause = time.Now().Add(time.Since(started))
	default:
	}
}

// Close waits for the long tasks, and closes the device. Wait for the short ones first.
func (d *Device) Close() error {
	if d.gpu == nil {
		return nil
	}
	close(d.long)
	<-d.ended
	gpu := d.gpu
	d.gpu = nil
	return gpu.Close()
}

// A Task is work whose result comes later.
type Task[T any] struct {
	done  chan struct{}
	value T
	err   error
}

// Start queues short work on an open device.
func Start[T any](d *Device, work func() (T, error)) *Task[T] { return queue(d, d.short, work) }

// StartLong queues work that calls [Device.Pause] now and then.
func StartLong[T any](d *Device, work func() (T, error)) *Task[T] { return queue(d, d.long, work) }

func queue[T any](d *Device, on chan func(), work func() (T, error)) *Task[T] {
	t := &Task[T]{done: make(chan struct{})}
	on <- func() {
		t.value, t.err = work()
		close(t.done)
		d.wake()
	}
	return t
}

// Finished returns a task that has its result already.
func Finished[T any](value T, err error) *Task[T] {
	t := &Task[T]{done: make(chan struct{}), value: value, err: err}
	close(t.done)
	return t
}

// Done reports whether the result is there. That of a nil task never is.
func (t *Task[T]) Done() bool {
	if t == nil {
		return false
	}
	select {
	case <-t.done:
		return true
	default:
		return false
	}
}

// Wait returns the result.
func (t *Task[T]) Wait() (T, error) {
	<-t.done
	return t.value, t.err
}
