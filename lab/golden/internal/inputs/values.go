package inputs

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
)

// props are the properties of one object, under the names that maps and scripts use.
type props = map[string]any

// checksumPrefix marks a value that stands for something too long to show.
const checksumPrefix = "crc32:"

func checksum(data []byte) string {
	return fmt.Sprintf("%s%08x", checksumPrefix, crc32.ChecksumIEEE(data))
}

// number writes a value without the digits in which processors disagree.
func number(x float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', 4, 64), 64) // it has just been formatted
	return strconv.FormatFloat(rounded+0, 'f', -1, 64)                       // adding 0 turns -0 into 0
}

// propsOf returns the properties of a struct with JSON names.
func propsOf(table any) (p props) {
	// Properties are plain, finite values.
	data, _ := json.Marshal(table)
	_ = json.Unmarshal(data, &p)
	return p
}

// texts turns properties, or a struct with JSON names, into text. A group gives names such as "flicker.rate".
func texts(properties any) map[string]string {
	all := map[string]string{}
	addTexts(all, "", propsOf(properties))
	return all
}

func addTexts(into map[string]string, prefix string, group props) {
	for name, value := range group {
		if inner, ok := value.(props); ok {
			addTexts(into, prefix+name+".", inner)
		} else if value != nil && value != "" {
			into[prefix+name] = text(value)
		}
	}
}

func text(value any) string {
	switch value := value.(type) {
	case float64:
		return number(value)
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = text(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return fmt.Sprint(value)
}
