package pipeline

import (
	"sync"

	"genewren/annotation"
	"genewren/internal/ordered"
)

// shareGenes of a long record are formatted at a time: about 100 kB of text.
const shareGenes = 256

// divides reports whether the last record, the only one that can be long, is left to writeTexts.
func (b *batch) divides(sink Sink) bool {
	return sink.Format.Divisible && len(b.records[len(b.records)-1].Genes) > 4*shareGenes
}

// A passage is some text for a sink, or the share of a record that it is to be made from.
type passage struct {
	Sink
	text  []byte
	share *annotation.Record
}

// writeTexts formats a chromosome a share at a time, on all threads, so that its text needs little memory and is written meanwhile.
func (b *batch) writeTexts(sinks []Sink, threads int) error {
	var passages []passage
	for i, sink := range sinks {
		if passages = append(passages, passage{Sink: sink, text: b.texts[i]}); b.divides(sink) {
			for _, share := range b.records[len(b.records)-1].Divide(shareGenes) {
				passages = append(passages, passage{Sink: sink, share: &share})
			}
		}
	}
	if len(passages) == len(sinks) {
		threads = 1
	}
	var spare sync.Pool
	format := func(p passage) (passage, error) {
		if p.share != nil {
			if used, ok := spare.Get().(*[]byte); ok {
				p.text = (*used)[:0]
			}
			p.text = p.Format.Append(p.text, p.share)
		}
		return p, nil
	}
	return ordered.Map(threads, ordered.Each(passages), func() func(passage) (passage, error) { return format }, func(p passage) error {
		_, err := p.Writer.Write(p.text)
		if p.share != nil {
			spare.Put(&p.text)
		}
		return err
	})
}
