package modelfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"
)

// object is a JSON object, with its values not yet decoded.
type object struct {
	keys   []string // in the file's order
	values map[string]json.RawMessage
}

func parseObject(text []byte) (o object, err error) {
	switch start := bytes.TrimSpace(text); {
	case len(start) == 0:
		return o, errors.New("the file is empty")
	case start[0] == '>':
		return o, errors.New("this is FASTA, not a model file")
	case start[0] == '[':
		return o, errors.New("a model file is one JSON object, in braces, and this is a list")
	case !utf8.Valid(text):
		return o, errors.New("this is not UTF-8 text; a model file is JSON, saved as UTF-8")
	}
	if !json.Valid(text) {
		return o, explainSyntax(text, json.Unmarshal(text, new(json.RawMessage)))
	}
	return membersOf(text)
}

// membersOf splits valid JSON.
func membersOf(text []byte) (object, error) {
	o := object{values: map[string]json.RawMessage{}}
	// By tokens, since decoding to a map would let a repeated key pass.
	decoder := json.NewDecoder(bytes.NewReader(text))
	if first, _ := decoder.Token(); first != json.Delim('{') {
		return o, errors.New("a model file is one JSON object, in braces")
	}
	for decoder.More() {
		token, _ := decoder.Token()
		key, _ := token.(string)
		if o.values[key] != nil {
			return o, fmt.Errorf("the key %.40q appears twice", key)
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return o, err
		}
		o.keys, o.values[key] = append(o.keys, key), value
	}
	return o, nil
}

// explainSyntax gives the line of a syntax error, and names the slips of hand editing.
func explainSyntax(text []byte, err error) error {
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return err
	}
	before, rest := text[:syntax.Offset-1], text[syntax.Offset-1:]
	line := 1 + max(bytes.Count(before, []byte("\n")), bytes.Count(before, []byte("\r")))
	cause := "not valid JSON: " + err.Error()
	switch found, _ := utf8.DecodeRune(rest); {
	case err.Error() == "unexpected end of JSON input":
		cause = "the file ends before the model does: it is truncated, or lacks a closing bracket"
	case (found == ']' || found == '}') && bytes.HasSuffix(bytes.TrimSpace(before), []byte(",")):
		cause = fmt.Sprintf("JSON allows no comma before %c", found)
	case found == '#' || bytes.HasPrefix(rest, []byte("//")) || bytes.HasPrefix(rest, []byte("/*")):
		cause = "JSON allows no comments"
	case found == '/':
		cause = "JSON has no fractions: write a decimal, such as 0.333"
	case found == '.':
		cause = "a JSON number needs a digit before its point, as in 0.5"
	case found == '\'' || found == '“' || found == '”' || found == '‘':
		cause = fmt.Sprintf(`JSON needs straight double quotes ("), not %c`, found)
	case found >= utf8.RuneSelf:
		cause = fmt.Sprintf("not valid JSON: %+q cannot stand outside quotes", found)
	}
	return fmt.Errorf("line %d: %s", line, cause)
}
