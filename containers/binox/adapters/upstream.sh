# Drives the authors' BinoX, which must be on PATH: sh upstream.sh JOB OUT
# It needs only a POSIX shell and awk, as nothing else can be assumed of a user's image.
set -eu
job=$1 out=$2
program=$(command -v BinoX) || { echo "there is no program BinoX on PATH" >&2; exit 1; }
printf 'package\tversion\nBinoX\tchecksum %s\n' "$(cksum < "$program")" > "$out/versions.tsv"
[ "$(wc -l < "$job/cases.tsv")" -gt 1 ] || exit 0

rows() { awk -F '\t' -v OFS='\t' "$@"; }
setting() { rows -v name="$1" '$1 == name { print $3 }' "$job/settings.tsv"; }
# The program can report an error and still end with 0.
binox() {
    "$program" "$@" > said 2>&1 && ! grep -q ERROR said && return
    cat said >&2
    exit 1
}

# Genes and sets go in as numbers, since the program changes the case of names.
rows 'FNR > 1 { for (i = 1; i <= 2; i++) if (!($i in seen)) print $i, seen[$i] = ++n }' \
    "$job/network.tsv" > genes
numbered='FILENAME == "genes" { number[$1] = $2; next } FNR == 1 { next }'

random=$ENRICHBENCH_KEPT/network.randNet
if [ ! -s "$random" ]; then
    rows "BEGIN { print \"a\", \"b\", \"score\" } $numbered { print number[\$1], number[\$2], 1 }" \
        genes "$job/network.tsv" > network.tsv
    binox -n network.tsv -c 0.8 -i "$(setting randomisations)" -s "$(setting rewiring_seed)" \
        -r made.randNet
    cp made.randNet "$ENRICHBENCH_KEPT/.part"
    mv "$ENRICHBENCH_KEPT/.part" "$random"
fi

rows 'FNR > 1 && !seen[$1]++ { print $1 }' "$job/sets.tsv" > names
rows "$numbered"' !($1 in set) { set[$1] = ++n } $2 in number { print number[$2], set[$1] }' \
    genes "$job/sets.tsv" > sets.tsv
rows 'NR > 1 { print $1, $3, $4 }' "$job/cases.tsv" > cases
while read -r case labelling map; do
    rows -v case="$case" "$numbered"' FILENAME ~ /\/de-[0-9]+.tsv$/ { listed[$1 + 1]; next }
        FNR in listed && $1 in number { print number[$1], case }' \
        genes "$job/de-$labelling.tsv" "$job/ids-$map.tsv"
done < cases > lists.tsv

: > found.tsv
[ ! -s lists.tsv ] || binox -r "$random" -a sets.tsv -b lists.tsv -o found.tsv -p large -g 1
while read -r case _; do
    rows -v case="$case" '
        BEGIN { print "gene_set", "p_value", "statistic" }
        FILENAME == "names" { print $1, (FNR in p) ? p[FNR] : 1, excess[FNR]; next }
        FNR == 1 { for (i = 1; i <= NF; i++) { sub(/^#?[0-9]+:/, "", $i); at[$i] = i }; next }
        $at["NameGroupB"] == case {
            set = $at["NameGroupA"]
            excess[set] = $at["sharedOriglinks"] - $at["expectedLinks"]
            # A depleted set, or one without a p-value, is no finding.
            if ($at["relationType"] == "+" && $at["p.value"] ~ /^[0-9.]/) p[set] = $at["p.value"]
        }' found.tsv names > "$out/pvalues-$case.tsv"
    printf 'status\nok\n' > "$out/partial"
    mv "$out/partial" "$out/status-$case.tsv"
done < cases
