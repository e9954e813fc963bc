//! `corefkit completions` and `corefkit man`

use std::path::{Path, PathBuf};

use super::declared;
use crate::{Error, Result, output};

/// Print the script that completes corefkit's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit completions bash > ~/.local/share/bash-completion/completions/corefkit
  corefkit completions fish > ~/.config/fish/completions/corefkit.fish")]
pub(super) struct CompletionArgs {
    shell: clap_complete::Shell,
}

/// Print the manual page, or write one for every command
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit man | man -l -
  corefkit man -o ~/.local/share/man/man1")]
pub(super) struct ManArgs {
    /// Write corefkit.1, corefkit-score.1 and so on into this folder
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub(super) fn completions(args: CompletionArgs) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut declared(|_| true), "corefkit", &mut script);
    output::write_file(Path::new("-"), &script)
}

pub(super) fn man(args: ManArgs) -> Result<()> {
    let mut root = declared(|_| true).disable_help_subcommand(true);
    root.build();
    let Some(folder) = args.output else { return write_page(&clap_mangen::Man::new(root), Path::new("-")) };
    let mut commands = vec![root];
    while let Some(command) = commands.pop() {
        commands.extend(command.get_subcommands().cloned());
        let page = clap_mangen::Man::new(command);
        write_page(&page, &folder.join(page.get_filename()))?;
    }
    Ok(())
}

fn write_page(page: &clap_mangen::Man, path: &Path) -> Result<()> {
    let mut output = output::Output::create(path)?;
    page.render(&mut output).map_err(Error::io(path))?;
    output.commit()
}
