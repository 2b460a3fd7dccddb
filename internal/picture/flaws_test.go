package picture_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"re2dlab/internal/picture"
)

const signature = "\x89PNG\r\n\x1a\n"

func chunk(kind, content string) string {
	out := binary.BigEndian.AppendUint32(nil, uint32(len(content)))
	out = append(out, kind+content...)
	return string(binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[4:])))
}

// spoil makes the checksum wrong that a chunk or a zlib stream ends with.
func spoil(text string) string { return text[:len(text)-1] + string([]byte{^text[len(text)-1]}) }

func deflate(rows string) string {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = io.WriteString(w, rows) // a buffer takes all
	_ = w.Close()
	return out.String()
}

// header is that of a PNG of 2x1 pixels.
func header(depth, colorType byte) string {
	return signature + chunk("IHDR", string([]byte{0, 0, 0, 2, 0, 0, 0, 1, depth, colorType, 0, 0, 0}))
}

// The parts of PNGs whose left pixel is red, and whose right one is a clear blue.
const (
	rgbaRow    = "\x00\xff\x00\x00\xff\x00\x00\xff\x00"
	redAndBlue = "\xff\x00\x00\x00\x00\xff"
)

var (
	rgba, paletted = header(8, 6), header(1, 3)
	rgbaPixels     = chunk("IDAT", deflate(rgbaRow))
	indices        = chunk("IDAT", deflate("\x00\x40"))
	palette        = chunk("PLTE", redAndBlue)
	clearBlue      = chunk("tRNS", "\xff\x00")
	end            = chunk("IEND", "")
)

var flawedPNGs = map[string]string{
	"wrong checksum before the pixels":  rgba + spoil(chunk("iCCP", "x")) + rgbaPixels + end,
	"wrong checksum after the pixels":   rgba + rgbaPixels + spoil(chunk("tEXt", "x")) + end,
	"wrong checksum before the palette": paletted + spoil(chunk("grAb", "x")) + palette + clearBlue + indices + end,
	"wrong checksum on tRNS":            paletted + palette + spoil(clearBlue) + indices + end,
	"wrong checksum on IDAT alone":      rgba + spoil(rgbaPixels) + end,
	"wrong checksum of zlib alone":      rgba + chunk("IDAT", spoil(deflate(rgbaRow))) + end,
	"wrong checksum on IEND":            rgba + rgbaPixels + spoil(end),
	"no IEND":                           rgba + rgbaPixels,
	"spare rows":                        rgba + chunk("IDAT", deflate(rgbaRow+rgbaRow)) + end,
	"spare bytes after the stream":      rgba + chunk("IDAT", deflate(rgbaRow)+strings.Repeat("x", 9000)) + end,
	"spare bytes in place of IEND":      rgba + rgbaPixels + "some other bytes",
	"tRNS beside an alpha channel":      rgba + clearBlue + rgbaPixels + end,
	"tRNS before the palette":           paletted + clearBlue + palette + indices + end,
	"too long a palette":                paletted + chunk("PLTE", redAndBlue+"abcd") + clearBlue + indices + end,
	"a chunk among the pixels": rgba + chunk("IDAT", deflate(rgbaRow)[:5]) + chunk("tEXt", "x") +
		chunk("IDAT", deflate(rgbaRow)[5:]) + end,
}

func TestFlawsThatLeaveAPNGsPixelsWholeAreTaken(t *testing.T) {
	want := []byte{255, 0, 0, 255, 0, 0, 255, 0}
	for flaw, file := range flawedPNGs {
		if p, err := picture.Decode([]byte(file)); err != nil || !bytes.Equal(p.Pix, want) {
			t.Errorf("%s: got %v, %v", flaw, p, err)
		}
	}
}

func TestAPNGWhosePixelsAreInDoubtIsRefused(t *testing.T) {
	for flaw, file := range map[string]string{
		"both checksums wrong": rgba + spoil(chunk("IDAT", spoil(deflate(rgbaRow)))) + end,
		"too few pixels":       rgba + chunk("IDAT", deflate(rgbaRow[:5])) + end,
		"a damaged header":     spoil(rgba) + rgbaPixels + end,
		"a damaged palette":    paletted + spoil(palette) + indices + end,
	} {
		if _, err := picture.Decode([]byte(file)); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%s: got %v", flaw, err)
		}
	}
}

func TestEveryKindOfPNGSurvivesAWrongChecksum(t *testing.T) {
	interlaced := samples(t, "png/testdata/*interlace*")
	for _, name := range append(samples(t, "png/testdata/pngsuite/*.png"), interlaced...) {
		data, _ := os.ReadFile(name)
		want, err := picture.Decode(data)
		if err != nil {
			t.Fatal(name, err)
		}
		got, err := picture.Decode(slices.Insert(data, len(rgba), []byte(spoil(chunk("iCCP", "x")))...))
		if err != nil || !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%s has other pixels, or fails: %v", filepath.Base(name), err)
		}
	}
}

func TestAJPEGNeedsItsPixelsButNoEndMarker(t *testing.T) {
	whole := encoded(func(w io.Writer, p image.Image) error { return jpeg.Encode(w, p, nil) })
	want, _ := picture.Decode(whole)
	if got, err := picture.Decode(whole[:len(whole)-2]); err != nil || !bytes.Equal(got.Pix, want.Pix) {
		t.Errorf("without its end marker it has other pixels, or fails: %v", err)
	}
	if _, err := picture.Decode(whole[:len(whole)-8]); err == nil {
		t.Error("a JPEG that lacks pixels is taken")
	}
}

// bitmap is a BMP of 2x1 pixels.
func bitmap(bits uint16, compression uint32, palette, pixels string) []byte {
	const headers = 14 + 40
	start := uint32(headers + len(palette))
	file := []byte("BM")
	for _, field := range []any{
		[]uint32{start + uint32(len(pixels)), 0, start, 40, 2, 1}, []uint16{1, bits},
		[]uint32{compression, uint32(len(pixels)), 0, 0, uint32(len(palette) / 4), 0},
	} {
		file, _ = binary.Append(file, binary.LittleEndian, field) // their sizes are fixed
	}
	return append(file, palette+pixels...)
}

var rareBMPs = map[string][]byte{
	"run lengths": bitmap(8, 1, "\x00\x00\xff\x00\xff\x00\x00\x00", "\x01\x00\x01\x01\x00\x01"),
	"16 bits":     bitmap(16, 0, "", "\x00\x7c\x1f\x00"),
}

func TestRareKindsOfBMPAreRead(t *testing.T) {
	for kind, file := range rareBMPs {
		if p, err := picture.Decode(file); err != nil || !bytes.Equal(p.Pix, []byte{255, 0, 0, 255, 0, 0, 255, 255}) {
			t.Errorf("%s: got %v, %v", kind, p, err)
		}
	}
}

func TestAGIFsFirstFrameLiesOnItsCanvas(t *testing.T) {
	frame := image.NewPaletted(image.Rect(2, 1, 3, 2), color.Palette{color.White})
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &gif.GIF{
		Image: []*image.Paletted{frame}, Delay: []int{0}, Config: image.Config{Width: 4, Height: 3},
	})
	if err != nil {
		t.Fatal(err)
	}
	p, err := picture.Decode(file.Bytes())
	if err != nil || p.Rect != image.Rect(0, 0, 4, 3) || p.NRGBAAt(2, 1).R != 255 || p.NRGBAAt(0, 0).A != 0 {
		t.Errorf("got %v, %v", p, err)
	}
}
