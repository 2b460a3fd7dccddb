package files

import "testing"

func FuzzPlaces(f *testing.F) {
	f.Add([]byte("{\"start\": {\"x\": 1, \"y\": 2}, // é\n\"rooms\": [{\"polygon\": [[0,0], [1,0], [1,1]]},]}\n"), uint8(2), uint8(14))
	f.Add([]byte(`{} // the last line`), uint8(1), uint8(99))
	f.Fuzz(func(t *testing.T, data []byte, line, column uint8) {
		if points := FindPlaces(data).At(int(line), int(column)); points != nil && len(points) == 0 {
			t.Error("a shape has no points")
		}
	})
}
