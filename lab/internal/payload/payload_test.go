package payload

import (
	"bytes"
	"debug/macho"
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var sample = &Payload{
	Name: "crypt", Entry: "main.js", Dialect: "QuickJS",
	Scripts: map[string][]byte{"main.js": {5, 0, 1}},
	Files:   map[string][]byte{"стена.png": []byte("plain to see"), "../empty": {}},
}

func attached(t *testing.T, player []byte, encrypt bool) []byte {
	t.Helper()
	program, err := sample.Attach(player, encrypt)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// start reads a program's payload as that program would.
func start(program []byte, markAt int) (*Payload, error) {
	end := binary.LittleEndian.Uint64(program[markAt+len(mark)-placeSize:])
	return detach(bytes.NewReader(program), int64(len(program)), int64(end))
}

func TestEveryChangedOrCutByteIsRefused(t *testing.T) {
	for _, encrypt := range []bool{false, true} {
		player := slices.Concat(mark, []byte("the rest of the player"))
		for _, c := range []struct {
			whole    []byte
			shortest int
			read     func([]byte) (*Payload, error)
		}{
			{sample.Encode(encrypt), 0, Decode},
			{attached(t, player, encrypt), len(mark), func(data []byte) (*Payload, error) { return start(data, 0) }},
		} {
			if p, err := c.read(c.whole); err != nil || !reflect.DeepEqual(p, sample) {
				t.Fatalf("encrypted %v: read back %+v, %v", encrypt, p, err)
			}
			refused := func(what string, at int, data []byte, words ...string) {
				if _, err := c.read(data); err == nil || !slices.ContainsFunc(words, func(w string) bool { return strings.Contains(err.Error(), w) }) {
					t.Errorf("encrypted %v, %s at %d of %d: %v, want one of %q", encrypt, what, at, len(c.whole), err, words)
				}
			}
			for at := range c.whole {
				for bit := range 8 {
					changed := slices.Clone(c.whole)
					changed[at] ^= 1 << bit
					refused("changed", at, changed, "damaged", "cut short")
				}
				if at >= c.shortest {
					refused("cut", at, c.whole[:at], "cut short")
				}
			}
			refused("added", len(c.whole), append(c.whole, 0), "damaged")
		}
	}
}

func TestEncryptionHidesWithAFreshKey(t *testing.T) {
	plain, a, b := sample.Encode(false), sample.Encode(true), sample.Encode(true)
	if text := sample.Files["стена.png"]; !bytes.Contains(plain, text) || bytes.Contains(a, text) || bytes.Contains(a, []byte("main.js")) {
		t.Errorf("plain: %q\nencrypted: %q", plain, a)
	}
	first, _ := readFooter(a)
	second, _ := readFooter(b)
	if first.Key == second.Key || first.Nonce == second.Nonce || !bytes.Equal(plain, sample.Encode(false)) {
		t.Errorf("two builds share a key or a nonce, or differ without encryption: %+v, %+v", first, second)
	}
	if size := binary.Size(footer{}); size != 128 || string(a[:4]) != "R2DP" || string(a[len(a)-size:][:4]) != "R2DF" {
		t.Errorf("the footer has %d bytes, or a magic is wrong: %q", size, a)
	}
}

func TestFaultsBehindARightChecksum(t *testing.T) {
	for _, c := range []struct {
		encrypt bool
		change  func(container []byte, f *footer)
		want    string
	}{
		{true, func(c []byte, _ *footer) { c[20]++ }, "tag is wrong"},
		{false, func(c []byte, _ *footer) { c[headSize+3] = 0xff }, "does not hold a scene"},
		{false, func(_ []byte, f *footer) { f.Version = 2 }, "format version 2, and this player reads up to 1"},
	} {
		container, f := sample.seal(c.encrypt)
		c.change(container, &f)
		f.Sum = f.sum(container)
		if _, err := Decode(append(container, f.bytes()...)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v, want %q", err, c.want)
		}
	}
}

func TestMachOCoversItsPayloadAndTakesASignature(t *testing.T) {
	const linkedit, signature, end = 256, 272, 288
	var player []byte
	for _, part := range []any{
		macho.FileHeader{Magic: macho.Magic64, Cpu: macho.CpuArm64, Type: macho.TypeExec, Ncmd: 3, Cmdsz: 112}, uint32(0),
		macho.Segment64{Cmd: macho.LoadCmdSegment64, Len: 72, Name: [16]byte([]byte("__LINKEDIT\x00\x00\x00\x00\x00\x00")), Offset: linkedit, Filesz: end - linkedit},
		[4]uint32{0x1d, 16, signature, end - signature},
		macho.SymtabCmd{Cmd: macho.LoadCmdSymtab, Len: 24, Symoff: linkedit, Stroff: linkedit, Strsize: signature - linkedit},
	} {
		player, _ = binary.Append(player, binary.LittleEndian, part)
	}
	markAt := len(player)
	player = slices.Concat(player, mark, make([]byte, end-markAt-len(mark)))
	program := attached(t, player, false)
	file, err := macho.NewFile(bytes.NewReader(program))
	if err != nil {
		t.Fatal(err)
	}
	last, stringSize := file.Segment("__LINKEDIT"), binary.LittleEndian.Uint32(file.Symtab.Raw()[20:])
	if want := len(program) - linkedit; len(file.Loads) != 2 || int(last.Filesz) != want || last.Memsz < last.Filesz || int(stringSize) != want || string(program[signature:][:4]) != "R2DP" {
		t.Errorf("%d commands, %+v, %d bytes of strings; want 2 commands, and %d bytes in both", len(file.Loads), last.SegmentHeader, stringSize, want)
	}
	program[16]++ // signing adds a command, and the signature at the end
	if p, err := start(append(program, "signature"...), markAt); err != nil || !reflect.DeepEqual(p, sample) {
		t.Errorf("signed, it holds %+v, %v", p, err)
	}
}

func FuzzDecode(f *testing.F) {
	container, _ := sample.seal(false)
	f.Add(container)
	f.Fuzz(func(t *testing.T, container []byte) {
		_, footer := sample.seal(false)
		footer.Sum = footer.sum(container)
		if p, err := Decode(slices.Concat(container, footer.bytes())); err == nil {
			if again, err := Decode(p.Encode(true)); err != nil || !reflect.DeepEqual(again, p) {
				t.Errorf("%+v comes back as %+v (%v)", p, again, err)
			}
		}
	})
}
