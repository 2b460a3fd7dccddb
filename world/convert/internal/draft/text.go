package draft

import "encoding/json"

// marshal writes JSON as a person would: a line for each key of the root, for each object in a
// list and for each entry of a table under the root, and all else run together.
func marshal(value any) ([]byte, error) {
	compact, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	out := make([]byte, 0, len(compact)*5/4)
	var broken []bool // for each open bracket, whether its entries have lines of their own
	indent := 0
	newLine := func() {
		out = append(out, '\n')
		for range indent {
			out = append(out, ' ', ' ')
		}
	}
	for i := 0; i < len(compact); i++ {
		switch c := compact[i]; c {
		case '"':
			end := endOfString(compact, i)
			out, i = append(out, compact[i:end+1]...), end
		case '{', '[':
			listOfObjects := c == '[' && compact[i+1] == '{'
			lines := len(broken) == 0 || listOfObjects || c == '{' && len(broken) == 1 && isTable(compact[i:])
			out = append(out, c)
			broken = append(broken, lines)
			if lines {
				indent++
				newLine()
			}
		case '}', ']':
			if broken[len(broken)-1] {
				indent--
				newLine()
			}
			out, broken = append(out, c), broken[:len(broken)-1]
		case ',':
			out = append(out, c)
			if broken[len(broken)-1] {
				newLine()
			} else {
				out = append(out, ' ')
			}
		case ':':
			out = append(out, ':', ' ')
		default:
			out = append(out, c)
		}
	}
	return append(out, '\n'), nil
}

func endOfString(text []byte, start int) int {
	i := start + 1
	for ; text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}

// isTable reports whether the first value of the object that text starts with is an object.
func isTable(text []byte) bool { return text[1] == '"' && text[endOfString(text, 1)+2] == '{' }
