package cmd

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"genewren/codon"
	"genewren/fasta"
	"genewren/gene"
	"genewren/hmm/modelfile"
	"genewren/internal/fileio"
	"genewren/internal/pipeline"
	"genewren/internal/report"
	"genewren/internal/track"
)

const (
	defaultPlotWidth = 1200
	defaultPlotBases = 20_000
	geneMargin       = 1000 // bases shown on each side of --gene
)

// plotRun is the flags of plot as typed, and what comes of them.
type plotRun struct {
	*session
	regionText, geneID, reference, format string
	model, state, mode, table             string
	sn                                    bool
	width                                 int

	settings   pipeline.Settings
	region     track.Region
	geneNumber int              // of --gene
	hmm        *modelfile.Model // nil for a gene model
}

func (s *session) plotCommand() *cobra.Command {
	p := &plotRun{session: s}
	command := &cobra.Command{
		Use:   "plot [flags] [FASTA]",
		Short: "Draw the genes of a region, and the evidence for them",
		Long: `Draw a region as SVG or PNG: the probability of coding in each of the six frames,
the called genes and their rival starts. The genes are those that genes finds in
the same file with the same flags, so give the whole assembly.

With --sn, or --model and a hidden Markov model, draw the posterior of one state
and its runs in the Viterbi path.`,
		Example: `  genewren plot genome.fna.gz --region chr:10000-25000 --reference known.gff -o region.png
  genewren plot genome.fna.gz --gene chr_42 -o gene.svg
  genewren plot genome.fna.gz --sn -o stops.svg`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := p.check(command); err != nil {
				return err
			}
			return p.run(command, args)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&p.regionText, "region", "", "draw `seqid:start-end`, or a whole record (default: the first 20 kb of the first record)")
	flags.StringVar(&p.geneID, "gene", "", "draw the gene with this `ID`, and 1 kb on each side")
	flags.StringVar(&p.reference, "reference", "", "draw the genes of this GFF3 `FILE` under the calls")
	s.addOutputFlags(command)
	flags.StringVar(&p.format, "format", "", "`FORMAT` of the output: svg or png (default: by the extension of -o, else svg)")
	flags.IntVar(&p.width, "width", defaultPlotWidth, "width in `PIXELS`; a PNG has twice as many")
	flags.StringVarP(&p.model, "model", "m", "", "use the gene model or hidden Markov model in `FILE` (default: as genes does)")
	flags.BoolVar(&p.sn, "sn", false, "use the built-in S/N model")
	flags.StringVar(&p.state, "state", "", "draw this `STATE` of a hidden Markov model (default: the first)")
	flags.StringVar(&p.mode, "mode", string(pipeline.Auto), "`MODE` is single, meta or auto, as in genes")
	flags.StringVar(&p.table, "table", "auto", "NCBI genetic code `N`; auto is as in genes, and 11 for a hidden Markov model")
	flags.BoolVar(&p.settings.Circular, "circular", false, "take every record as circular")
	flags.BoolVar(&p.settings.Closed, "closed", false, "assume that no gene runs off an end or into a gap")
	s.addThreadsFlag(command)
	command.MarkFlagsMutuallyExclusive("region", "gene")
	command.MarkFlagsMutuallyExclusive("model", "sn")
	return command
}

func (p *plotRun) check(command *cobra.Command) (err error) {
	p.settings.Threads, p.settings.MinProbability = p.threads, gene.DefaultMinProbability
	if p.settings.Mode, err = choice("mode", p.mode, pipeline.Auto, pipeline.Single, pipeline.Meta); err != nil {
		return err
	}
	if p.settings.Table, err = parseGeneTable(p.table); err != nil {
		return err
	}
	extension := strings.TrimPrefix(fileio.Extension(p.output), ".")
	if p.format, err = choice("format", cmp.Or(p.format, extension, "svg"), "svg", "png"); err != nil {
		return err
	}
	if p.output == "" && isTerminal(os.Stdout) {
		return usagef("a picture cannot be shown here: name a file with -o, such as region.png")
	}
	if p.width < report.MinWidth || p.width > report.MaxWidth {
		return usagef("--width must be from %d to %d, not %d", report.MinWidth, report.MaxWidth, p.width)
	}
	if command.Flag("region").Changed {
		if p.region, err = track.ParseRegion(p.regionText); err != nil {
			return usagef("--region: %w", err)
		}
	}
	if command.Flag("gene").Changed {
		at := strings.LastIndexByte(p.geneID, '_')
		if p.geneNumber, err = strconv.Atoi(p.geneID[at+1:]); err != nil || at < 1 || p.geneNumber < 1 {
			return usagef("--gene takes an ID such as contig1_42, not %q", p.geneID)
		}
		p.region.Name = p.geneID[:at]
	}
	return nil
}

// readModel loads whichever kind of model the flags name, and refuses the flags of the other kind.
func (p *plotRun) readModel(command *cobra.Command) (err error) {
	if p.sn || command.Flag("model").Changed {
		p.hmm, p.settings.Model, err = p.readAnyModel(command, p.model)
	}
	switch {
	case err != nil:
		return err
	case p.hmm != nil:
		return refuse(command, "is for a gene model, not a hidden Markov model", "gene", "mode", "circular", "closed")
	}
	return refuse(command, "is for a hidden Markov model: add --sn or --model", "state")
}

func (p *plotRun) run(command *cobra.Command, args []string) error {
	paths, err := p.inputs(args)
	if err != nil {
		return err
	}
	if _, err := p.inputs(append(nonEmpty(p.reference, p.model), paths...)); err != nil {
		return err
	}
	if err := p.readModel(command); err != nil {
		return err
	}
	out, err := p.create(p.output, fileio.ContentWith("."+p.format))
	if err != nil {
		return err
	}
	draw := p.drawGenes
	if p.hmm != nil {
		draw = p.drawHMM
	}
	plot, err := draw(&recordFinder{next: p.records(paths...), name: p.region.Name, file: fileio.InputName(paths[0])})
	if err != nil {
		return err
	}
	if p.reference != "" {
		reference, err := p.readAnnotation(p.reference)
		if err != nil {
			return err
		}
		if !plot.AddReference(reference) {
			p.warn(fmt.Sprintf("%s has no CDS on a record named %s", fileio.InputName(p.reference), plot.Name))
		}
	}
	if p.format == "png" {
		return plot.WritePNG(out)
	}
	return plot.WriteSVG(out)
}

func (p *plotRun) drawGenes(finder *recordFinder) (*report.Plot, error) {
	run, err := pipeline.Start(finder.read, p.settings)
	if err != nil {
		return nil, err
	}
	record, err := finder.find()
	if err != nil {
		return nil, err
	}
	caller, err := run.NewCaller()
	if err != nil {
		return nil, err
	}
	explanation, err := caller.Explain(gene.Sequence{Bases: record.Bases, Circular: record.Circular || p.settings.Circular})
	if err != nil {
		return nil, err
	}
	if p.geneNumber > len(explanation.Genes) {
		return nil, fmt.Errorf("there is no gene %s: %s has %d", p.geneID, record.Name, len(explanation.Genes))
	}
	if p.geneNumber > 0 {
		g := explanation.Genes[p.geneNumber-1]
		p.region.Start, p.region.End = g.Start-geneMargin, g.End+geneMargin
	}
	plot, err := p.newPlot(record)
	if err != nil {
		return nil, err
	}
	plot.Caption = fmt.Sprintf("Probability of coding in each frame (genetic code %d). Calls show their number and probability.", explanation.Table)
	code, err := codon.Table(explanation.Table)
	if err != nil {
		return nil, err
	}
	plot.AddGenes(code, explanation.Genes, explanation.Candidates)
	return plot, nil
}

func (p *plotRun) drawHMM(finder *recordFinder) (*report.Plot, error) {
	state, err := modelfile.StateIndex(p.hmm.StateNames, cmp.Or(p.state, p.hmm.StateNames[0]))
	if err != nil {
		return nil, usagef("--state: %w", err)
	}
	code, err := codon.Table(cmp.Or(p.settings.Table, bacterialTable))
	if err != nil {
		return nil, err
	}
	record, err := finder.find()
	if err != nil {
		return nil, err
	}
	plot, err := p.newPlot(record)
	if err != nil {
		return nil, err
	}
	name := "the S/N model"
	if !p.sn {
		name = filepath.Base(p.model)
	}
	plot.Caption = fmt.Sprintf("Posterior probability of the state “%s” under %s", p.hmm.StateNames[state], name)
	return plot, fileio.Named(name, plotHMM(plot, p.hmm, state, code))
}

// newPlot returns an empty plot of the part of the region that is on the record.
func (p *plotRun) newPlot(record fasta.Record) (*report.Plot, error) {
	start, end := max(p.region.Start, 1), min(p.region.End, len(record.Bases))
	if p.region.Name == "" {
		end = min(defaultPlotBases, len(record.Bases))
		p.infof("drawing %s:1-%d; --region chooses another place", record.Name, end)
	}
	if start > end {
		return nil, fmt.Errorf("the region begins at %d, but %s has only %d bases", start, record.Name, len(record.Bases))
	}
	return &report.Plot{Name: record.Name, Bases: record.Bases, Start: start, End: end, Width: p.width}, nil
}

// recordFinder watches an input for one record, while a run reads it for training.
type recordFinder struct {
	next       func() (fasta.Record, error)
	name, file string // an empty name takes the first record that has bases
	first      string // name in the file
	found      *fasta.Record
}

func (f *recordFinder) read() (fasta.Record, error) {
	record, err := f.next()
	f.first = cmp.Or(f.first, record.Name)
	if err == nil && f.found == nil && (record.Name == f.name || f.name == "" && len(record.Bases) > 0) {
		f.found = &record
	}
	return record, err
}

// find reads on until it has the record.
func (f *recordFinder) find() (fasta.Record, error) {
	for f.found == nil {
		switch _, err := f.read(); {
		case err == io.EOF && f.name == "":
			return fasta.Record{}, fmt.Errorf("%s: no record has any bases", f.file)
		case err == io.EOF:
			return fasta.Record{}, fmt.Errorf("%s: no record is named %q; the first is %q", f.file, f.name, f.first)
		case err != nil:
			return fasta.Record{}, err
		}
	}
	return *f.found, nil
}
