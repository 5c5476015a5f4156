"""Every sequence file under a folder is a sample; a job is one process over a batch of them."""

SEQUENCE_ENDING = re.compile(r"\.(fna|fa|fas|fasta|fsa|fq|fastq|gb|gbk|gbff|embl)(\.(gz|bgz|bz2|xz|zst|lz4))?$", re.IGNORECASE)


def find_samples(folder):
    """Name each sequence file after its path within the folder."""
    samples = {}
    for path in sorted(folder.rglob("*")):
        if SEQUENCE_ENDING.search(path.name) and not path.name.startswith("."):
            name = SEQUENCE_ENDING.sub("", "_".join(path.relative_to(folder).parts))
            if name in samples:
                raise WorkflowError(f"{samples[name]} and {path} would both be named {name}")
            samples[name] = str(path)
    if not samples:
        raise WorkflowError(f"no sequence files in {folder}")
    return list(samples.items())


SAMPLES = find_samples(Path(str(config["genomes"])))
BATCHES = {
    f"batch_{first // BATCH_SIZE + 1:06}": SAMPLES[first : first + BATCH_SIZE]
    for first in range(0, len(SAMPLES), BATCH_SIZE)
}
TARGETS = [f"{RESULTS}/complete"]


localrules: list_batch, merge_summaries, check_summary


rule list_batch:
    input:
        lambda wildcards: [path for _, path in BATCHES[wildcards.batch]],
    output:
        f"{RESULTS}/{{batch}}/samples.tsv",
    run:
        import csv

        with open(output[0], "w", newline="") as table:
            rows = [("name", "path"), *BATCHES[wildcards.batch]]
            csv.writer(table, delimiter="\t", quoting=csv.QUOTE_ALL).writerows(rows)


rule call_batch:
    """Only the table is declared, so a job that is cut short keeps its samples for --resume.

    genewren exits with 1 after a bad genome, and the table then says which.
    The names are unique here, so one that changes hands (a.fna to a.fna.gz) is meant to.
    """
    input:
        f"{RESULTS}/{{batch}}/samples.tsv",
    output:
        f"{RESULTS}/{{batch}}/summary.tsv",
    params:
        folder=f"{RESULTS}/{{batch}}",
        flags=lambda _: FLAGS,  # a function, so that {sample} is not taken for a wildcard
    threads: THREADS
    resources:
        mem_mb=lambda _, threads: 500 + 250 * threads,
    shell:
        "{GENEWREN:q} genes {params.flags} -j {threads} --resume --force --samples {input:q} --outdir {params.folder:q}"
        " || test -e {output:q}"


rule merge_summaries:
    input:
        [f"{RESULTS}/{batch}/summary.tsv" for batch in BATCHES],
    output:
        f"{RESULTS}/summary.tsv",
    run:
        with open(output[0], "w") as merged:
            for number, table in enumerate(map(Path, input)):
                header, *rows = table.read_text().splitlines()
                if number == 0:
                    print(header, "folder", sep="\t", file=merged)
                for row in rows:
                    print(row, table.parent, sep="\t", file=merged)


rule check_summary:
    """Fail if any genome did, but only after all the others are done."""
    input:
        f"{RESULTS}/summary.tsv",
    output:
        touch(f"{RESULTS}/complete"),
    shell:
        """awk -F '\\t' '$2 == "failed" {{ print "failed:", $12, $13; failed = 1 }} END {{ exit failed }}' {input:q} >&2"""
