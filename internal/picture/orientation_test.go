package picture

import (
	"strings"
	"testing"
)

// JPEG segments. Both directories hold another tag, and then the orientation 6.
const (
	startOfImage = "\xff\xd8"
	comment      = "\xff\xfe\x00\x04hi"
	bigEndian    = "\xff\xe1\x00\x2aExif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x02" +
		"\x01\x00\x00\x03\x00\x00\x00\x01\x00\x03\x00\x00" + "\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"
	littleEndian = "\xff\xe1\x00\x2aExif\x00\x00II\x2a\x00\x08\x00\x00\x00\x02\x00" +
		"\x00\x01\x03\x00\x01\x00\x00\x00\x03\x00\x00\x00" + "\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00"
)

func wantTag(t *testing.T, file string, want uint16) {
	t.Helper()
	if got := orientationTag(findEXIF([]byte(file))); got != want {
		t.Errorf("%q has orientation %d, want %d", file, got, want)
	}
}

func TestTheOrientationTagIsFound(t *testing.T) {
	wantTag(t, startOfImage+bigEndian, 6)
	wantTag(t, startOfImage+comment+littleEndian, 6)
}

func TestDamagedEXIFIsIgnored(t *testing.T) {
	whole := startOfImage + comment + bigEndian
	for length := range len(whole) {
		wantTag(t, whole[:length], 0)
	}
	wantTag(t, bigEndian, 0)
	wantTag(t, strings.Replace(whole, "Exif", "http", 1), 0)
	wantTag(t, strings.Replace(whole, "\x00\x00\x00\x08", "\xff\xff\xff\xff", 1), 0)
	wantTag(t, strings.Replace(whole, "\x00\x04hi", "\x00\x00hi", 1), 0)
}

func FuzzOrientation(f *testing.F) {
	f.Add([]byte(startOfImage + bigEndian))
	f.Add([]byte(startOfImage + comment + littleEndian))
	f.Fuzz(func(_ *testing.T, file []byte) { orientationOf(file) })
}
