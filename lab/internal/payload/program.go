package payload

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"sync"
)

// mark ends in the place where this program's payload ends, which Attach writes into a copy of it.
// A built file that has lost its tail thereby knows that it had one.
var mark = []byte("re2dlab's scene ends at \x00\x00\x00\x00\x00\x00\x00\x00")

const placeSize = 8

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Attach returns a copy of this program, given as player, that carries the payload.
func (p *Payload) Attach(player []byte, encrypt bool) ([]byte, error) {
	if bytes.Count(player, mark) != 1 {
		return nil, errors.New("this re2dlab's own file has been packed or replaced, " +
			"and cannot be copied into a player")
	}
	container, f := p.seal(encrypt)
	player, signed := slices.Clone(player), isMachO(player)
	if signed {
		var err error
		if player, err = stretchMachO(player, len(container)+footerSize); err != nil {
			return nil, err
		}
	}
	f.Offset = uint64(len(player))
	binary.LittleEndian.PutUint64(player[bytes.Index(player, mark)+len(mark)-placeSize:], f.Offset+f.Size+footerSize)
	if !signed {
		f.Flags, f.PlayerSum = f.Flags|flagPlayerSum, crc32.Checksum(player, castagnoli)
	}
	f.Sum = f.sum(container)
	return slices.Concat(player, container, f.bytes()), nil
}

// Carried returns the running program's payload, or nil if it has none.
var Carried = sync.OnceValues(func() (*Payload, error) {
	end := binary.LittleEndian.Uint64(mark[len(mark)-placeSize:])
	if end == 0 {
		return nil, nil
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	file, err := os.Open(self)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it is only read
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return detach(file, info.Size(), int64(end))
})

// detach reads the payload that ends at a place in a program's file, and checks all of that file.
func detach(file io.ReaderAt, size, end int64) (*Payload, error) {
	if size < end {
		return nil, fmt.Errorf("the file is cut short: it has %d of its %d bytes", size, end)
	}
	tail := make([]byte, footerSize)
	if _, err := file.ReadAt(tail, end-footerSize); err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	f, err := readFooter(tail)
	if err != nil {
		return nil, err
	}
	if f.Offset > uint64(end-footerSize) || f.Size != uint64(end-footerSize)-f.Offset {
		return nil, fmt.Errorf("%w: its scene is not where the footer says", errDamaged)
	}
	container := make([]byte, f.Size)
	if _, err := file.ReadAt(container, int64(f.Offset)); err != nil {
		return nil, err
	}
	p, err := f.open(container)
	if err != nil || f.Flags&flagPlayerSum == 0 {
		return p, err
	}
	sum := crc32.New(castagnoli)
	if _, err := io.Copy(sum, io.NewSectionReader(file, 0, int64(f.Offset))); err != nil {
		return nil, err
	}
	if sum.Sum32() != f.PlayerSum {
		return nil, fmt.Errorf("%w: its player's checksum is wrong", errDamaged)
	}
	if size > end {
		return nil, fmt.Errorf("%w: %d bytes have been added to it", errDamaged, size-end)
	}
	return p, nil
}

// Is reports whether a file ends as a payload does.
func Is(data []byte) bool {
	_, err := readFooter(data)
	return err == nil
}
