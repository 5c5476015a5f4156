package fileio

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
)

func randomText(n int) string {
	random := rand.New(rand.NewPCG(1, 2))
	text := make([]byte, n)
	for i := range text {
		text[i] = "ACGT"[random.IntN(4)]
	}
	return string(text)
}

func pack(t *testing.T, extension, text string) []byte {
	var packed bytes.Buffer
	w, err := compressions[extension].writer(&packed)
	must(t, err)
	io.WriteString(w, text)
	must(t, w.Close())
	return packed.Bytes()
}

func unpack(packed ...[]byte) (string, error) {
	r, err := Text(bytes.NewReader(bytes.Join(packed, nil)))
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(r)
	return string(text), err
}

func TestWhatIsCompressedReadsBackUnlessCut(t *testing.T) {
	text := randomText(200)
	for extension := range compressions {
		packed := pack(t, extension, text)
		if got, err := unpack(packed, packed); got != text+text || err != nil {
			t.Errorf("two of %s: %d bytes, %v", extension, len(got), err)
		}
		const shortestSignature = 8
		for n := shortestSignature; n < len(packed); n += 1 + min(n, len(packed)-n)/30 {
			// The LZ4 library does not miss the end mark, which loses nothing here.
			if got, err := unpack(packed[:n]); err == nil && (extension != ".lz4" || got != text) || err != nil && !strings.Contains(err.Error(), "truncated") {
				t.Errorf("%s cut to %d of %d bytes: %v", extension, n, len(packed), err)
			}
		}
	}
}

func TestUnusualButValidCompression(t *testing.T) {
	text := randomText(1000)
	var plainGzip bytes.Buffer
	w := gzip.NewWriter(&plainGzip)
	io.WriteString(w, text)
	w.Close()
	frame := pack(t, ".zst", text)
	for name, parts := range map[string][][]byte{
		"gzip padded with zeros": {plainGzip.Bytes(), make([]byte, 100_000)},
		"BGZF padded with zeros": {pack(t, ".gz", text), make([]byte, 3)},
		"pzstd":                  {binary.LittleEndian.AppendUint32([]byte("\x50\x2a\x4d\x18\x04\x00\x00\x00"), uint32(len(frame))), frame},
		// A window of 2^31 bytes, then one raw block of 1000.
		"zstd --long=31": {[]byte("\x28\xb5\x2f\xfd\x00\xa8\x41\x1f\x00"), []byte(text)},
	} {
		if got, err := unpack(parts...); got != text || err != nil {
			t.Errorf("%s: %d bytes, %v", name, len(got), err)
		}
	}
	if _, err := unpack(plainGzip.Bytes(), []byte("\x00\x00>more text, added by cat\n")); err == nil {
		t.Error("text after gzip was dropped")
	}
}

func TestBGZFCutBetweenBlocksIsTruncated(t *testing.T) {
	packed, blocks := pack(t, ".gz", randomText(200_000)), 0
	for end := 0; ; blocks++ {
		if end += int(binary.LittleEndian.Uint16(packed[end+16:])) + 1; end == len(packed) {
			break
		}
		if _, err := unpack(packed[:end]); err == nil || !strings.Contains(err.Error(), "truncated") {
			t.Errorf("cut after block %d: %v", blocks+1, err)
		}
	}
	if blocks != 4 {
		t.Errorf("%d blocks before the end mark", blocks)
	}
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestCompressorsReportAFullDisk(t *testing.T) {
	for extension, kind := range compressions {
		w, err := kind.writer(fullDisk{})
		if err == nil {
			_, err = io.WriteString(w, randomText(150_000))
			err = errors.Join(err, w.Close())
		}
		if !errors.Is(err, errFull) {
			t.Errorf("%s: %v", extension, err)
		}
	}
}
