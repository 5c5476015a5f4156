#!/usr/bin/env bash
# Runs the Snakemake workflow, locally and through --cluster, and holds its
# results to those of one genewren process.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export PATH="$root:$PATH" XDG_CACHE_HOME="$scratch/cache"
export CI=true # Snakemake then polls its cluster every second, not every ten

workflow() { snakemake --snakefile "$root/examples/workflow/Snakefile" "$@" >log 2>&1; }
fail() {
	tail -n 40 log
	echo "FAIL workflow: $1"
	exit 1
}

# A metagenome of 3 kb contigs, one of them nameless, in three shards.
gzip -dc "$root/examples/ctrachomatis.fna.gz" | cat - "$root/examples/lambda.fna" | grep -v '>' | tr -d '\n' |
	fold -w 3000 | awk '{ print ">" (NR == 300 ? "" : "contig;" NR); print }' >contigs.fna
genewren genes -q --mode meta --min-length 120 contigs.fna -o whole.gff --proteins whole.faa --nucleotides whole.ffn --rna whole.rna.fna 2>/dev/null
workflow --cluster bash --jobs 2 --config metagenome=contigs.fna shard_bases=400000 'flags=--min-length 120' results=sharded ||
	fail "sharding through --cluster"
test -e sharded/shards/shard_000003.fna || fail "there should be three shards"
for extension in gff faa ffn rna.fna; do
	cmp "whole.$extension" "sharded/genes.$extension"
done
gt gff3validator sharded/genes.gff >/dev/null
echo "ok   workflow: shards equal one run"

# Genomes in two batches. A bad one fails the run once the others are done.
mkdir -p genomes/phages
cp "$root/examples/ctrachomatis.fna.gz" genomes/
cp "$root/examples/lambda.fna" "genomes/phages/lambda 1.fna"
echo 'not a genome' >genomes/broken.fa
genomes=(--config genomes=genomes batch_size=2 'flags=--prefix {sample}_')
if workflow --cores 2 "${genomes[@]}"; then fail "a bad genome should fail the run"; fi
grep -q '^failed: genomes/broken.fa' log || fail "the bad genome is not named"
genewren genes -q --prefix phages_lambda_1_ "$root/examples/lambda.fna" | cmp - "results/batch_000002/phages_lambda 1.gff"

cp "$root/examples/lambda.fna" genomes/broken.fa
workflow --cores 2 "${genomes[@]}" || fail "the run after mending the genome"
grep -q '1 done, 1 already complete' log || fail "the finished genome was not skipped"
test "$(cut -f 2 results/summary.tsv | grep -c '^ok$')" = 3 || fail "the summary should list three samples"
echo "ok   workflow: genomes in batches"
