package cmd

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"genewren/annotation"
	"genewren/fasta"
	"genewren/internal/fileio"
	"genewren/internal/pipeline"
	"genewren/internal/samples"
)

const tableName = "summary.tsv"

// genesOfSamples runs each input as a sample of its own. One that fails is
// reported, and the others finish.
func (s *session) genesOfSamples(f *genesFlags, args []string) error {
	list, err := s.listSamples(f, args)
	if err != nil {
		return err
	}
	if err := s.checkSamples(f, list); err != nil {
		return err
	}
	if err := s.loadModelAndMask(f); err != nil {
		return err
	}
	for _, sample := range list {
		s.files.Protect(sample.Path) // a missing file fails in its turn
	}
	if err := os.MkdirAll(f.outdir, 0o777); err != nil {
		return fileio.Named(f.outdir, err)
	}
	if f.resume {
		fileio.ClearParts(f.outdir)
	}
	tablePath := filepath.Join(f.outdir, tableName)
	table, err := s.create(tablePath, fileio.TSV)
	if err != nil {
		return err
	}
	io.WriteString(table, samples.TableHeader)

	s.startProgress("samples", int64(len(list)), false)
	var genes, resumed, failed int
	err = samples.Each(list, s.threads, func(sample samples.Sample, threads int) samples.Outcome {
		outcome := s.doSample(f, sample, threads)
		s.tell(outcome)
		s.advance(1)
		return outcome
	}, func(outcome samples.Outcome) error {
		if outcome.Err != nil {
			failed++
		} else {
			genes += outcome.Summary.Genes
		}
		if outcome.Resumed && outcome.Err == nil {
			resumed++
		}
		_, err := table.Write(outcome.AppendRow(nil, s.precision))
		return err
	})
	if err == nil {
		err = s.outputs.Commit()
	}
	if err != nil {
		return err
	}
	s.stopProgress()
	if _, unused := f.settings.Mask.Unused(); unused != nil && resumed+failed == 0 {
		s.warn(unused.Error())
	}
	s.infof("samples: %d done, %d already complete, %d failed", len(list)-resumed-failed, resumed, failed)
	s.infof("genes: %d; see %s", genes, tablePath)
	if failed > 0 {
		return fmt.Errorf("%d of %d samples failed; %s gives the causes", failed, len(list), tablePath)
	}
	return nil
}

func (s *session) listSamples(f *genesFlags, args []string) (list []samples.Sample, err error) {
	switch {
	case f.samples != "" && len(args) > 0:
		return nil, usagef("give the inputs either as arguments or in --samples")
	case f.samples != "":
		err = s.readText(f.samples, func(text io.Reader) error {
			list, err = samples.ReadSheet(text, fileio.InputName(f.samples))
			return err
		})
		return list, err
	case len(args) == 0:
		if args, err = s.inputs(nil); err != nil {
			return nil, err
		}
	}
	if list, err = samples.FromPaths(args); err != nil {
		return nil, usageError{err}
	}
	return list, nil
}

// checkSamples finds, before any work, flags that do not suit some sample, files
// that two samples would share, and the results of other inputs.
func (s *session) checkSamples(f *genesFlags, list []samples.Sample) error {
	owners := map[string]string{tableName: "the summary table"}
	for _, sample := range list {
		job, err := s.sampleJob(f, sample)
		if err != nil {
			return err
		}
		for _, path := range append(job.Paths(), job.SummaryPath) {
			name := strings.ToLower(filepath.Base(path))
			if owner, taken := owners[name]; taken {
				return usagef("%s and %s would both be written to %s; rename one with --samples", owner, sample.Path, path)
			}
			owners[name] = sample.Path
		}
		// A stream, or a file that is missing, is judged in its turn.
		if job.InputBytes > 0 && !f.force {
			job.InputPlace = samples.PlaceOf(job.Input, f.outdir)
			if err := samples.FindEarlier(job).CheckOwner(); err != nil {
				return err
			}
		}
	}
	return nil
}

// sampleJob returns a sample's job with its files in the output folder.
func (s *session) sampleJob(f *genesFlags, sample samples.Sample) (*pipeline.Job, error) {
	job, err := s.newJob(f, sample)
	if err != nil {
		return nil, err
	}
	stem := filepath.Clean(f.outdir) + string(filepath.Separator) + sample.Name
	add := func(format annotation.Format) {
		if path := stem + format.Extension; !slices.Contains(job.Paths(), path) {
			job.Products = append(job.Products, pipeline.Product{Path: path, Format: format})
		}
	}
	options := job.Options()
	add(annotation.GFF3(options))
	add(annotation.Proteins(options))
	add(annotation.Nucleotides(options))
	add(annotation.RNA(options))
	for _, name := range f.formats {
		switch name = strings.ToLower(strings.TrimSpace(name)); name {
		case "contigs":
			add(annotation.Contigs(options))
		case "report":
			job.ReportPath = stem + ".html"
		case "model":
			job.ModelPath = stem + ".model.json"
		default:
			format, err := annotation.ByName(name, options)
			if err != nil {
				return nil, usagef("%w, or contigs, report or model", err)
			}
			add(format)
		}
	}
	job.SummaryPath = stem + ".json"
	return job, nil
}

func (s *session) doSample(f *genesFlags, sample samples.Sample, threads int) (outcome samples.Outcome) {
	outcome.Sample = sample
	job, err := s.sampleJob(f, sample)
	if err != nil {
		outcome.Err = err
		return outcome
	}
	job.Settings.Threads, job.InputPlace = threads, samples.PlaceOf(job.Input, f.outdir)
	earlier := samples.FindEarlier(job)
	mayReplace := func() error {
		if f.force {
			return nil
		}
		return earlier.CheckOwner()
	}
	outputs := s.files.NewOutputs()
	defer outputs.Discard()

	var moved bool
	if f.resume {
		outcome.Summary, moved = earlier.Completed()
	}
	if outcome.Resumed = outcome.Summary != nil; outcome.Resumed {
		if moved {
			outcome.Err = rewriteSummary(outcome.Summary, job.SummaryPath, outputs)
		}
		return outcome
	}
	if outcome.Summary, err = s.runSample(job, outputs); err == nil {
		err = mayReplace() // a stream is known only now
	}
	if err == nil {
		err = outputs.Commit()
	}
	if outcome.Err = err; err == nil {
		earlier.Replaced()
	} else if !errors.Is(err, fileio.ErrClash) && mayReplace() == nil {
		earlier.Failed()
	}
	return outcome
}

func (s *session) runSample(job *pipeline.Job, outputs *fileio.Outputs) (*pipeline.Summary, error) {
	file, err := s.files.Open(job.Input)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var input io.Reader
	input, job.Checksum = samples.Checksummed(file)
	reading := s.reading
	reading.Threads = job.Settings.Threads
	return job.Do(fasta.NewReader(input, fileio.InputName(job.Input), reading).Read, outputs.Create)
}

func rewriteSummary(summary *pipeline.Summary, path string, outputs *fileio.Outputs) error {
	out, err := outputs.Create(path, fileio.JSON)
	if err != nil {
		return err
	}
	summary.Write(out) // a failure comes again at the commit
	return outputs.Commit()
}

// tell prints what is amiss with a sample, as soon as it is done.
func (s *session) tell(outcome samples.Outcome) {
	if outcome.Err != nil {
		s.printError(outcome.Err)
	} else if !outcome.Resumed {
		if dissent := outcome.Summary.Dissent(); dissent != "" {
			s.infof("%s: %s", fileio.InputName(outcome.Sample.Path), dissent)
		}
		for _, warning := range outcome.Summary.Warnings() {
			s.warn(warning)
		}
	}
}
