package gpu

import (
	"slices"
	"sync/atomic"

	"github.com/Zyko0/go-sdl3/sdl"
)

// A prebuilder builds pipelines beside the drawing goroutine.
type prebuilder struct {
	built chan builtPipeline // closed at the end of the work; nil without any
	stop  atomic.Bool
}

type builtPipeline struct {
	key      PipelineKey
	pipeline *sdl.GPUGraphicsPipeline
}

// Prebuild starts to build some pipelines in the background, in place of any that it was building.
// It takes over the slice.
func (c *Context) Prebuild(keys []PipelineKey) {
	c.stopPrebuilding()
	keys = slices.DeleteFunc(keys, func(key PipelineKey) bool { return c.pipelines[key] != nil })
	built, set := make(chan builtPipeline, len(keys)), c.shaders
	c.prebuilder.built = built
	go func() {
		defer close(built)
		for _, key := range keys {
			if c.prebuilder.stop.Load() {
				return
			}
			// A failure is reported by the frame that needs the pipeline.
			if p, _ := newPipeline(c.Device, c.shaderFormat, set, key); p != nil {
				built <- builtPipeline{key, p}
			}
		}
	}()
}

// AwaitPrebuilt returns when all that Prebuild was given has been built.
func (c *Context) AwaitPrebuilt() {
	if c.prebuilder.built == nil {
		return
	}
	for b := range c.prebuilder.built {
		c.keepPipeline(b)
	}
	c.prebuilder.built = nil
}

// takePrebuilt keeps what has been built so far, without waiting.
func (c *Context) takePrebuilt() {
	for len(c.prebuilder.built) > 0 {
		c.keepPipeline(<-c.prebuilder.built)
	}
}

// stopPrebuilding waits for the pipeline in hand.
func (c *Context) stopPrebuilding() {
	c.prebuilder.stop.Store(true)
	c.AwaitPrebuilt()
	c.prebuilder.stop.Store(false)
}

func (c *Context) keepPipeline(b builtPipeline) {
	if c.pipelines[b.key] != nil {
		c.Device.ReleaseGraphicsPipeline(b.pipeline) // a frame has needed it meanwhile
		return
	}
	c.pipelines[b.key] = b.pipeline
}
