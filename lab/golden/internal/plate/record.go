package plate

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// The chunk's data is this version as one byte, then a zlib stream: a line of JSON, the owners
// and the depths. A value in those planes is a signed varint, less its prediction.
// Versions differ in the JSON alone, and headerReaders has a reader for each.
const version = 2

// maxHeader bounds the JSON, and with it what a small file can make us allocate.
const maxHeader = 64 << 20

func (p *Plate) record() ([]byte, error) {
	data, err := json.Marshal(p.header())
	if err != nil {
		return nil, err
	}
	data = append(data, '\n')
	for _, plane := range [][]int32{p.Owner, p.Depth} {
		for i, v := range plane {
			data = binary.AppendVarint(data, int64(v-predict(plane, i, p.Picture.Rect.Dx())))
		}
	}
	record := bytes.NewBuffer([]byte{version})
	packer := zlib.NewWriter(record)
	_, err = packer.Write(data)
	err = errors.Join(err, packer.Close())
	return record.Bytes(), err
}

// predict guesses a value from those to its left and above it, as JPEG-LS does. It is exact along
// the columns of a wall and the rows of a floor.
func predict(plane []int32, i, width int) int32 {
	switch {
	case i == 0:
		return 0
	case i < width:
		return plane[i-1]
	case i%width == 0:
		return plane[i-width]
	}
	left, up := plane[i-1], plane[i-width]
	return min(max(left+up-plane[i-width-1], min(left, up)), max(left, up))
}

func (p *Plate) readRecord(record []byte) error {
	if len(record) == 0 || record[0] == 0 {
		return errors.New("its depths and owners are damaged: they have no version")
	}
	readHeader := headerReaders[record[0]]
	if readHeader == nil {
		const later = "it is a golden of format %d, and this re2dlab reads up to %d; use a later one"
		return fmt.Errorf(later, record[0], version)
	}
	if err := p.unpack(record[1:], readHeader); err != nil {
		return fmt.Errorf("its depths and owners are damaged: %w", err)
	}
	return nil
}

func (p *Plate) unpack(packed []byte, readHeader headerReader) error {
	stream, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	pixels := len(p.Picture.Pix) / 4
	limited := &io.LimitedReader{R: stream, N: maxHeader}
	in := bufio.NewReader(limited)
	header, err := in.ReadBytes('\n')
	if err == nil {
		err = readHeader(header, p)
	}
	if err != nil {
		return err
	}
	limited.N += int64(2*pixels) * binary.MaxVarintLen32
	p.Owner, p.Depth = make([]int32, pixels), make([]int32, pixels)
	for _, plane := range [][]int32{p.Owner, p.Depth} {
		for i := range plane {
			v, err := binary.ReadVarint(in)
			if err != nil {
				return err
			}
			plane[i] = int32(v) + predict(plane, i, p.Picture.Rect.Dx())
		}
	}
	if _, err := in.ReadByte(); !errors.Is(err, io.EOF) {
		return errors.New("they are of another picture")
	}
	for _, owner := range p.Owner {
		if owner < 0 || int(owner) >= len(p.Owners) {
			return fmt.Errorf("there is no owner %d", owner)
		}
	}
	return nil
}
