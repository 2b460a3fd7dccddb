package plate

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func randomPlate(random *rand.Rand) *Plate {
	picture := image.NewRGBA(image.Rect(0, 0, 1+random.IntN(20), 1+random.IntN(20)))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(random.Uint32())
		if i%4 == 3 {
			picture.Pix[i] = 255
		}
	}
	p := &Plate{Picture: picture, Device: "a\ndevice", Program: "v1.2", OwnShaders: true}
	p.Inputs = map[string]Input{"camera": {Kind: "camera", Seen: true, Values: map[string]string{"x": "1.5"}}}
	p.Shaders = map[string]string{"post.frag": "0123"}
	p.Owners = []Owner{{}, {Room: "зал", Thing: "door red", Part: "room gate", Material: "</b>", Holes: true}}
	for range len(picture.Pix) / 4 {
		p.Owner, p.Depth = append(p.Owner, random.Int32N(2)), append(p.Depth, Depth(float32(random.NormFloat64())))
	}
	return p
}

func encode(t *testing.T, p *Plate) []byte {
	t.Helper()
	file, err := p.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAPlateComesBackAndIsAnOrdinaryPNG(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		p := randomPlate(random)
		file := encode(t, p)
		if got, err := Decode(file); err != nil || !reflect.DeepEqual(got, p) {
			t.Fatalf("got %+v (%v), want %+v", got, err, p)
		}
		if picture, err := png.Decode(bytes.NewReader(file)); err != nil || !reflect.DeepEqual(picture, p.Picture) {
			t.Fatalf("a viewer sees another picture (%v)", err)
		}
	}
}

// Users' goldens are like testdata/format1.png. Never make it again: add a file for a new format.
func TestFormat1StillOpens(t *testing.T) {
	file, err := os.ReadFile("testdata/format1.png")
	if err != nil {
		t.Fatal(err)
	}
	p, err := Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if p.Picture.Rect.Max != image.Pt(160, 90) || !strings.HasPrefix(p.Device, "llvmpipe") || p.Checksums["light alarm"] == 0 {
		t.Errorf("it is %v, from %q, with inputs %v", p.Picture.Rect, p.Device, p.Checksums)
	}
	// The camera stands 5 m from the door, and looks 20 degrees off its normal.
	const middle = 45*160 + 80
	if o, depth := p.Owners[p.Owner[middle]], p.Depth[middle]; o != (Owner{Room: "gate", Thing: "door red", Material: "steel"}) || depth != Depth(5.31) {
		t.Errorf("the middle shows %+v at %d", o, depth)
	}
	if got := p.Picture.RGBAAt(80, 45); got != (color.RGBA{68, 82, 96, 255}) {
		t.Errorf("the middle is %v", got)
	}
}

// rewrite changes a chunk's data in place, and mends its checksum.
func rewrite(file []byte, name string, change func(data []byte)) []byte {
	file = bytes.Clone(file)
	at := bytes.Index(file, []byte(name))
	end := at + 4 + int(binary.BigEndian.Uint32(file[at-4:]))
	change(file[at+4 : end])
	binary.BigEndian.PutUint32(file[end:], crc32.ChecksumIEEE(file[at:end]))
	return file
}

func TestBadFilesSayWhatIsWrong(t *testing.T) {
	p := randomPlate(rand.New(rand.NewPCG(1, 2)))
	file := encode(t, p)
	p.Depth = slices.Concat(p.Depth, p.Depth)
	tooLong := encode(t, p)
	p.Depth, p.Owners = p.Depth[:len(p.Owner)], p.Owners[:1]
	for want, bad := range map[string][]byte{
		"not a PNG":           nil,
		"git lfs pull":        []byte("version https://git-lfs.github.com/spec/v1\n"),
		"it is damaged":       file[:len(file)-20],
		"of format 3":         rewrite(file, chunkName, func(data []byte) { data[0] = 3 }),
		"owners are damaged":  rewrite(file, chunkName, func(data []byte) { data[30]++ }),
		"of another picture":  tooLong,
		"there is no owner 1": encode(t, p),
		"16384 a side":        rewrite(file, "IHDR", func(data []byte) { data[1] = 1 }),
	} {
		if _, err := Decode(bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

// What the fuzzer changes is packed afterwards, since it could not keep the checksums right.
func FuzzRecord(f *testing.F) {
	f.Add([]byte(`{"owners": [{}, {"room": "a"}]}` + "\n\x00\x02\x01\x00\x7e\x02\x04\x06"))
	f.Fuzz(func(t *testing.T, data []byte) {
		record := bytes.NewBuffer([]byte{version})
		packer, _ := zlib.NewWriterLevel(record, zlib.NoCompression)
		_, _ = packer.Write(data) // a buffer takes all
		_ = packer.Close()
		if p := (&Plate{Picture: image.NewRGBA(image.Rect(0, 0, 2, 2))}); p.readRecord(record.Bytes()) == nil {
			if again, err := Decode(encode(t, p)); err != nil || !slices.Equal(again.Owner, p.Owner) || !slices.Equal(again.Depth, p.Depth) {
				t.Errorf("%+v comes back as %+v (%v)", p, again, err)
			}
		}
	})
}
