//! Real programs for WASI: a library from a registry, or a language's own, under a small driver of ours.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cache::Cache;
use crate::{registry, run, tools, workspace};

/// The programs that the interpreter may be tuned to.
#[rustfmt::skip]
pub const TRAINING: &[Program] = &[
    c("sqlite.c", &["libsqlite3-sys@0.41.0"], "-Isqlite3 -DSQLITE_THREADSAFE=0 -DSQLITE_OMIT_LOAD_EXTENSION -DSQLITE_OMIT_WAL -DSQLITE_TEMP_STORE=3 -DSQLITE_OS_OTHER sqlite3/sqlite3.c sqlite3/wasm32-wasi-vfs.c"),
    c("lua.c", &["lua-src@551.1.1"], "-Ilua-5.4.9 -D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_PROCESS_CLOCKS -lwasi-emulated-process-clocks lua-5.4.9/*.c !loslib !liolib !linit"),
    c("zstd.c", &["zstd-sys@2.2.1"], "-Izstd/lib zstd/lib/common/*.c zstd/lib/*compress/*.c"),
    c("bzip2.c", &["bzip2-sys@0.1.13"], "-Ibzip2-1.0.8 -DBZ_NO_STDIO -Dbz_internal_error=exit -D_WASI_EMULATED_SIGNAL bzip2-1.0.8/*.c !bzip2.c !recover !dlltest !mk251 !spewG !unzcrash"),
    c("lz4.c", &["lz4-sys@1.11.1"], "-Iliblz4/lib liblz4/lib/lz4.c liblz4/lib/lz4hc.c"),
    c("pcre2.c", &["pcre2-sys@0.2.10"], "-Iupstream/include -DHAVE_CONFIG_H -DHAVE_MEMMOVE -DPCRE2_CODE_UNIT_WIDTH=8 upstream/src/*.c !jit_ !ucptables"),
    c("secp256k1.c", &["secp256k1-sys@0.14.1"], "-Idepend/secp256k1/include depend/secp256k1/src/secp256k1.c depend/secp256k1/src/precomputed_*.c"),
    c("webp.c", &["libwebp-sys@0.14.5"], "-msimd128 -Ivendor -Ivendor/src vendor/sharpyuv/*.c vendor/src/*/*.c !mux/"),
    c("meshopt.cpp", &["meshopt@0.7.0"], "-Ivendor/src -fno-exceptions vendor/src/*.cpp -lc++ -lc++abi"),
    c("vectors.c", &[], "-O3 -msimd128"),
    plain("numerics.c"),
    plain("scene.c"),
    plain("puzzles.c"),
    plain("go-json.go"),
    plain("zig-json.zig"),
    plain("zig-crypto.zig"),
];

/// The programs that figures are reported on. Nothing is ever tuned to them.
#[rustfmt::skip]
pub const REPORTING: &[Program] = &[
    c("quickjs.c", &["rquickjs-sys@0.15.0"], "-Iquickjs -D_GNU_SOURCE -D_WASI_EMULATED_SIGNAL quickjs/quickjs.c quickjs/lib*.c quickjs/dtoa.c"),
    c("zlib.c", &["libz-sys@1.1.33"], "-Isrc/zlib src/zlib/*.c !/gz"),
    c("brotli.c", &["brotli-sys@0.3.2"], "-Ibrotli/include brotli/*/*.c"),
    c("xz.c", &["lzma-sys@0.1.20"], "-DMYTHREAD_H -DHAVE_STDBOOL_H -DHAVE_STDINT_H -DHAVE_STRING_H -DHAVE_CHECK_CRC32 -DHAVE_CHECK_CRC64 -DHAVE_ENCODER_LZMA2 -DHAVE_DECODER_LZMA2 -DHAVE_MF_HC4 -DHAVE_MF_BT4 -Ixz-5.2/src/common -Ixz-5.2/src/liblzma/*/ xz-5.2/src/liblzma/*/*.c !tablegen !_small !_mt !hardware !outqueue !sha256"),
    c("opus.c", &["audiopus_sys@0.2.2"], "-DOPUS_BUILD -DVAR_ARRAYS -DHAVE_LRINTF -Iopus/*/ -Iopus/silk/float opus/celt/*.c opus/silk/*.c opus/silk/float/*.c opus/src/*.c !demo !compare"),
    c("tree-sitter.c", &["tree-sitter@0.27.3", "tree-sitter-c@0.24.2"], "-Iinclude -Isrc -D_WASI_EMULATED_PROCESS_CLOCKS src/lib.c ../tree-sitter-c@0.24.2/src/parser.c"),
    plain("go-format.go"),
];

/// The programs that do little but call WASI.
pub const TRAFFIC: &[Program] = &[plain("pipe.c"), plain("files.c")];

pub struct Program {
    /// A file of `bench/programs`. Its stem names the program, and its extension chooses the compiler.
    driver: &'static str,
    /// The crates that carry the C sources. clang runs in the first.
    crates: &'static [&'static str],
    /// Arguments for clang. Paths may hold `*`, and `!TEXT` drops those that contain `TEXT`.
    arguments: &'static str,
}

const fn c(
    driver: &'static str,
    crates: &'static [&'static str],
    arguments: &'static str,
) -> Program {
    Program { driver, crates, arguments }
}

const fn plain(driver: &'static str) -> Program {
    c(driver, &[], "")
}

pub fn names(set: &[Program]) -> Vec<&'static str> {
    set.iter().map(|program| program.name_and_language().0).collect()
}

/// The folder of the drivers.
pub fn sources() -> PathBuf {
    workspace().join("bench/programs")
}

/// The program `name`, kept in the cache as `file`.
pub fn get(cache: &Cache, name: &str, file: &str) -> Result<PathBuf> {
    let mut programs = TRAINING.iter().chain(REPORTING).chain(TRAFFIC);
    let program = programs
        .find(|each| each.name_and_language().0 == name)
        .with_context(|| format!("no program {name}"))?;
    let driver = sources().join(program.driver);
    cache.derived(file, &driver, |out| run(program.compiler(cache, out)?.arg(&driver)))
}

impl Program {
    fn name_and_language(&self) -> (&'static str, &'static str) {
        self.driver.split_once('.').unwrap_or_default()
    }

    /// The command that writes `out`, lacking only the driver.
    fn compiler(&self, cache: &Cache, out: &Path) -> Result<Command> {
        let mut command;
        match self.name_and_language().1 {
            "go" => {
                command = Command::new(tools::find(cache, "go")?);
                command
                    .envs([("GOOS", "wasip1"), ("GOARCH", "wasm")])
                    .args(["build", "-o"])
                    .arg(out);
            }
            "zig" => {
                command = Command::new(tools::find(cache, "zig")?);
                command.args(["build-exe", "-target", "wasm32-wasi", "-OReleaseFast", "-fstrip"]);
                command.arg(format!("-femit-bin={}", out.display()));
            }
            _ => {
                let crates =
                    self.crates.iter().map(|package| registry::crate_files(cache, package));
                let folder =
                    crates.collect::<Result<Vec<_>>>()?.into_iter().next().unwrap_or_else(sources);
                command = Command::new("clang");
                command.args([
                    "--target=wasm32-wasi",
                    "-O2",
                    "-w",
                    "-DNDEBUG",
                    "-Wl,--strip-debug,-z,stack-size=1048576",
                ]);
                command
                    .arg("-I")
                    .arg(sources().join("stubs"))
                    .args(expand(self.arguments, &folder)?);
                command.arg("-o").arg(out).current_dir(folder);
            }
        }
        Ok(command)
    }
}

fn expand(arguments: &str, folder: &Path) -> Result<Vec<String>> {
    let mut expanded: Vec<String> = Vec::new();
    for word in arguments.split_whitespace() {
        if let Some(unwanted) = word.strip_prefix('!') {
            expanded.retain(|argument| !argument.contains(unwanted));
        } else if word.contains('*') {
            let (flag, pattern) =
                word.strip_prefix("-I").map_or(("", word), |pattern| ("-I", pattern));
            for path in glob::glob(&folder.join(pattern).to_string_lossy())? {
                expanded.push(format!("{flag}{}", path?.strip_prefix(folder)?.display()));
            }
        } else {
            expanded.push(word.to_owned());
        }
    }
    Ok(expanded)
}
