// Manuals writes genewren's man pages and shell completions under a folder such
// as /usr/local/share. It is a program of its own to keep the Markdown converter
// out of genewren.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"genewren/cmd"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: manuals FOLDER")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(share string) error {
	man, bash := filepath.Join(share, "man/man1"), filepath.Join(share, "bash-completion/completions")
	zsh, fish := filepath.Join(share, "zsh/site-functions"), filepath.Join(share, "fish/vendor_completions.d")
	for _, folder := range []string{man, bash, zsh, fish} {
		if err := os.MkdirAll(folder, 0o755); err != nil {
			return err
		}
	}
	root := cmd.NewRoot()
	root.DisableAutoGenTag = true
	protectFromMarkdown(root)
	return errors.Join(
		doc.GenManTree(root, &doc.GenManHeader{Source: "genewren " + cmd.Version, Manual: "Genewren manual"}, man),
		root.GenBashCompletionFileV2(filepath.Join(bash, "genewren"), true),
		root.GenZshCompletionFile(filepath.Join(zsh, "_genewren")),
		root.GenFishCompletionFile(filepath.Join(fish, "genewren.fish"), true),
	)
}

// protectFromMarkdown escapes help text, which the man page generator reads as Markdown.
func protectFromMarkdown(command *cobra.Command) {
	command.Long = strings.NewReplacer("_", `\_`, "*", `\*`, "<", `\<`).Replace(command.Long)
	for _, child := range command.Commands() {
		protectFromMarkdown(child)
	}
}
