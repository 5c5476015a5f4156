package annotation

import (
	"fmt"
	"strings"
	"testing"
)

// maskOf returns the regions, or the error.
func maskOf(text string) string {
	regions, err := ReadMask(strings.NewReader(text))
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(regions)
}

const twoRegions = "map[c:[{1 100} {1001 1200000}]]"

var maskFiles = map[string]string{
	"c\t0\t100\nc\t1000\t1200000\n":                                                          twoRegions,
	"track name=x\n# a\nc 0  100 a,b\n\nc 1000 1200000 c;d":                                  twoRegions,
	"My regions,,\r\nChrom,Start,End\r\nc,0,100\r\n,,\r\nc,1000,1200000\r\n":                 twoRegions,
	"c;0;100;a,b\rc;1000;1.200.000;c\r":                                                      twoRegions,
	"c, 0, 100.0\nc, \"1,000\", \"1,200,000\"\n":                                             twoRegions,
	"\"chr\"\t\"start\"\t\"end\"\n\"c\"\t0\t100\n\"c\"\t1e+03\t1.2e+06\n":                    twoRegions,
	"c\t0\t100\tx\t0\t+\t0\t100\nc\t1000\t1200000\tx\t0\t-\t1\t2\nc\t5\t5\n":                 twoRegions,
	"c,x,region,1,100,.,.,.,\nc,x,repeat,1001,1200000,.,+,.,\"Note=a,b\"\n":                  twoRegions,
	gffOf("c region 1 2000000 + . Is_circular=true\nc CDS 1999991 2000020 + 0 .") + ">c\nAC": "map[c:[{1999991 2000000} {1 20}]]",
	"": "map[]",

	"c\t0\t1.000\n":                     `line 1: column 3 must be the end, but "1.000" may be a fraction or thousands`,
	"c\t0\t1.2E+06\n":                   "rounded by a spreadsheet",
	"c\t0\t9\nc\t9\t3\n":                "line 2: the region ends at 3",
	"c\t1O\t20\nc\t30\t40\n":            "line 1: column 2",
	"c\t-1\t20\nc\t30\t40\n":            "line 1: column 2",
	"c\t0\t9\nc\t30\n":                  "line 2: a region of BED",
	"c:10-20\nc\t30\t40\n":              "line 1: a region of BED",
	"id\tseqid\tstart\tend\n1\tc\t1\t9": "line 1: the columns are not in BED's order",
	"c\nd\n":                            "line 1: a region of BED",
	">c\nACGT\n":                        "this is a sequence file",
	GFF3Header + "c\t0\t9\n":            "line 2: this is not a row of GFF3",
}

func TestMasks(t *testing.T) {
	for text, want := range maskFiles {
		if got := maskOf(text); !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func FuzzReadMask(f *testing.F) {
	for text := range maskFiles {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		regions, _ := ReadMask(strings.NewReader(text))
		for name, parts := range regions {
			for _, p := range parts {
				if p.Start < 1 || p.End < p.Start {
					t.Fatal(name, p)
				}
			}
		}
	})
}
