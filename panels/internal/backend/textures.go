//go:build cgo

package backend

import (
	"image"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/Zyko0/go-sdl3/sdl"
)

// textures maps ImGui's ids to GPU textures. An id is a serial number, never a
// pointer and never used twice, so a stale one finds nothing.
type textures struct {
	gpu      *sdl.GPUDevice
	lastID   imgui.TextureID
	owned    map[imgui.TextureID]*sdl.GPUTexture        // ImGui's font atlases
	borrowed map[imgui.TextureID]func() *sdl.GPUTexture // this frame's pictures
	images   map[*image.RGBA]*imageTexture
}

func newTextures(gpu *sdl.GPUDevice) textures {
	return textures{
		gpu: gpu, owned: map[imgui.TextureID]*sdl.GPUTexture{},
		borrowed: map[imgui.TextureID]func() *sdl.GPUTexture{}, images: map[*image.RGBA]*imageTexture{},
	}
}

func (t *textures) borrow(texture func() *sdl.GPUTexture) imgui.TextureID {
	t.lastID++
	t.borrowed[t.lastID] = texture
	return t.lastID
}

// serve does what ImGui asks for its own textures.
func (t *textures) serve(pass *sdl.GPUCopyPass) error {
	// PlatformIO.Textures().Slice() takes this array of pointers for one of structs.
	list := imgui.CurrentPlatformIO().CData.Textures
	for _, pointer := range unsafe.Slice(list.Data, list.Size) {
		var err error
		switch data := imgui.NewTextureDataFromC(pointer); data.Status() {
		case imgui.TextureStatusWantCreate:
			err = t.create(pass, data)
		case imgui.TextureStatusWantUpdates:
			changed := data.UpdateRect()
			err = t.upload(pass, data, uint32(changed.Y()), uint32(changed.H()))
		case imgui.TextureStatusWantDestroy:
			t.destroy(data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *textures) create(pass *sdl.GPUCopyPass, data *imgui.TextureData) error {
	texture, err := t.gpu.CreateTexture(&sdl.GPUTextureCreateInfo{
		Format:            sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
		Usage:             sdl.GPU_TEXTUREUSAGE_SAMPLER,
		Width:             uint32(data.Width()),
		Height:            uint32(data.Height()),
		LayerCountOrDepth: 1,
		NumLevels:         1,
	})
	if err != nil {
		return err
	}
	t.lastID++
	t.owned[t.lastID] = texture
	data.SetTexID(t.lastID)
	return t.upload(pass, data, 0, uint32(data.Height()))
}

// upload sends whole rows, which lie together in ImGui's copy.
func (t *textures) upload(pass *sdl.GPUCopyPass, data *imgui.TextureData, top, rows uint32) error {
	if rows > 0 {
		region := sdl.GPUTextureRegion{Texture: t.owned[data.TexID()], Y: top, W: uint32(data.Width()), H: rows, D: 1}
		pixels := foreignBytes(data.PixelsAt(0, int32(top)), rows*uint32(data.Pitch()))
		if err := t.send(pass, region, pixels, int(data.Pitch())); err != nil {
			return err
		}
	}
	data.SetStatus(imgui.TextureStatusOK)
	return nil
}

// send fills a region with rows of pixels that lie stride bytes apart.
func (t *textures) send(pass *sdl.GPUCopyPass, region sdl.GPUTextureRegion, pixels []byte, stride int) error {
	size, row := 4*region.W*region.H, 4*int(region.W)
	info := &sdl.GPUTransferBufferCreateInfo{Usage: sdl.GPU_TRANSFERBUFFERUSAGE_UPLOAD, Size: size}
	staging, err := t.gpu.CreateTransferBuffer(info)
	if err != nil {
		return err
	}
	defer t.gpu.ReleaseTransferBuffer(staging) // SDL keeps it until the copy is done
	address, err := t.gpu.MapTransferBuffer(staging, false)
	if err != nil {
		return err
	}
	for y := range int(region.H) {
		copy(foreignBytes(address, size)[y*row:], pixels[y*stride:][:row])
	}
	t.gpu.UnmapTransferBuffer(staging)
	pass.UploadToGPUTexture(&sdl.GPUTextureTransferInfo{TransferBuffer: staging}, &region, false)
	return nil
}

// destroy need not wait for frames in flight, since SDL does.
func (t *textures) destroy(data *imgui.TextureData) {
	if texture, ok := t.owned[data.TexID()]; ok {
		t.gpu.ReleaseTexture(texture)
		delete(t.owned, data.TexID())
	}
	data.SetTexID(0)
	data.SetStatus(imgui.TextureStatusDestroyed)
}

func (t *textures) release() {
	for _, held := range t.images {
		t.gpu.ReleaseTexture(held.texture)
	}
	for _, texture := range t.owned {
		t.gpu.ReleaseTexture(texture)
	}
}

// foreignBytes views memory that SDL or ImGui owns, which the bindings give as
// a number. The collector neither moves nor frees it.
func foreignBytes(address uintptr, size uint32) []byte {
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size)
}
