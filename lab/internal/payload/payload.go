// Package payload is the scene that a built program carries: a container of files, and a footer
// that describes it. docs/shipping.md has the layout.
package payload

import (
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/crypto/chacha20poly1305"
)

// MaxSize bounds the files of a payload, in all.
const MaxSize = 1 << 30

const (
	version    = 1
	headSize   = 8 // the container's magic and version, which are never encrypted
	footerSize = 128

	flagEncrypted = 1
	flagPlayerSum = 2 // a player comes before the container, and no signing will change it
)

var containerMagic, footerMagic = [4]byte([]byte("R2DP")), [4]byte([]byte("R2DF"))

var errDamaged = errors.New("the file is damaged or has been changed")

// A Payload is a scene without its sources. Names are slash-separated, from the project's folder.
type Payload struct {
	Name    string // the title of a scene that gives none
	Entry   string // the script that runs first
	Dialect string // of the bytecode
	Scripts map[string][]byte
	Files   map[string][]byte
}

// Every version keeps the footer's size, its magics, Version and Sum where they are.
type footer struct {
	Magic          [4]byte
	Version, Flags uint32
	PlayerSum      uint32
	Offset, Size   uint64 // of the container
	Nonce          [chacha20poly1305.NonceSize]byte
	Tag            [chacha20poly1305.Overhead]byte
	Key            [chacha20poly1305.KeySize]byte // masked
	Sum            [sha256.Size]byte              // of the container and the fields above
	End            [4]byte
}

func (f *footer) bytes() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, f) // its size is fixed
	return data
}

func (f *footer) sum(container []byte) [sha256.Size]byte {
	h := sha256.New()
	h.Write(container)
	h.Write(f.bytes()[:footerSize-len(f.Sum)-len(f.End)])
	return [sha256.Size]byte(h.Sum(nil))
}

// aead unmasks the key. Whoever has the file can do the same: this hides, and does not protect.
func (f *footer) aead() cipher.AEAD {
	key := sha256.Sum256(append([]byte("re2dlab: the world is flat"), f.Nonce[:]...))
	subtle.XORBytes(key[:], key[:], f.Key[:])
	aead, err := chacha20poly1305.New(key[:])
	if err != nil {
		panic(err) // the key has the right size
	}
	return aead
}

// Encode returns the payload as a file of its own. Without encryption, the same payload always
// gives the same bytes.
func (p *Payload) Encode(encrypt bool) []byte {
	container, f := p.seal(encrypt)
	f.Sum = f.sum(container)
	return append(container, f.bytes()...)
}

// seal returns the container, and its footer but for the place and the sums.
func (p *Payload) seal(encrypt bool) ([]byte, footer) {
	container := binary.LittleEndian.AppendUint32(slices.Clone(containerMagic[:]), version)
	put := func(data []byte) {
		container = append(binary.LittleEndian.AppendUint32(container, uint32(len(data))), data...)
	}
	for _, text := range [...]string{p.Name, p.Entry, p.Dialect} {
		put([]byte(text))
	}
	for _, list := range [...]map[string][]byte{p.Scripts, p.Files} {
		container = binary.LittleEndian.AppendUint32(container, uint32(len(list)))
		for _, name := range slices.Sorted(maps.Keys(list)) {
			put([]byte(name))
			put(list[name])
		}
	}
	f := footer{Magic: footerMagic, Version: version, Size: uint64(len(container)), End: footerMagic}
	if encrypt {
		f.Flags = flagEncrypted
		_, _ = rand.Read(f.Key[:]) // it never fails
		_, _ = rand.Read(f.Nonce[:])
		body := container[headSize:]
		sealed := f.aead().Seal(nil, f.Nonce[:], body, container[:headSize])
		copy(f.Tag[:], sealed[copy(body, sealed):])
	}
	return container, f
}

// Decode checks and reads what Encode wrote. The payload may share data's memory.
func Decode(data []byte) (*Payload, error) {
	f, err := readFooter(data)
	if err != nil {
		return nil, err
	}
	return f.open(data[:len(data)-footerSize])
}

// readFooter reads the end of data.
func readFooter(data []byte) (*footer, error) {
	f := &footer{}
	_, err := binary.Decode(data[max(len(data)-footerSize, 0):], binary.LittleEndian, f)
	if err != nil || f.Magic != footerMagic || f.End != footerMagic {
		return nil, fmt.Errorf("%w, or is cut short: its scene has no footer", errDamaged)
	}
	return f, nil
}

func (f *footer) open(container []byte) (*Payload, error) {
	if len(container) < headSize || f.sum(container) != f.Sum {
		return nil, fmt.Errorf("%w: its scene's checksum is wrong", errDamaged)
	}
	if f.Version > version {
		return nil, fmt.Errorf("its scene has format version %d, and this player reads up to %d", f.Version, version)
	}
	body := container[headSize:]
	if f.Flags&flagEncrypted != 0 {
		var err error
		sealed := slices.Concat(body, f.Tag[:])
		if body, err = f.aead().Open(sealed[:0], f.Nonce[:], sealed, container[:headSize]); err != nil {
			return nil, fmt.Errorf("%w: its scene's tag is wrong", errDamaged)
		}
	}
	r := &reader{left: body}
	p := &Payload{
		Name:    string(r.bytes()),
		Entry:   string(r.bytes()),
		Dialect: string(r.bytes()),
		Scripts: r.list(),
		Files:   r.list(),
	}
	if r.broken || len(r.left) > 0 {
		return nil, fmt.Errorf("%w: its container does not hold a scene", errDamaged)
	}
	return p, nil
}

type reader struct {
	left   []byte
	broken bool
}

func (r *reader) take(n uint32) (data []byte) {
	r.broken = r.broken || uint64(n) > uint64(len(r.left))
	if !r.broken {
		data, r.left = r.left[:n:n], r.left[n:]
	}
	return data
}

func (r *reader) number() uint32 {
	if data := r.take(4); !r.broken {
		return binary.LittleEndian.Uint32(data)
	}
	return 0
}

func (r *reader) bytes() []byte { return r.take(r.number()) }

func (r *reader) list() map[string][]byte {
	list := map[string][]byte{}
	for n := r.number(); n > 0 && !r.broken; n-- {
		name := string(r.bytes())
		list[name] = r.bytes()
	}
	return list
}
