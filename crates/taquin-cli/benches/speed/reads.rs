use std::{hint::black_box, time::Instant};

use anyhow::Result;
use bytesize::ByteSize;
use memmap2::MmapMut;

const READS: u32 = 50_000_000;

/// How fast one core reads random bytes when no read waits for another: the search's ceiling
#[derive(clap::Parser)]
pub struct Args {
    #[arg(default_values = ["80MiB", "200MiB", "1GiB"])]
    sizes: Vec<ByteSize>,
}

pub fn run(args: Args) -> Result<()> {
    println!("\nIndependent random reads, one core");
    for size in args.sizes {
        let mut table = MmapMut::map_anon(size.as_u64() as usize)?;
        #[cfg(target_os = "linux")]
        table.advise(memmap2::Advice::HugePage)?;
        table.fill(1);
        let began = Instant::now();
        let mut state = 1u64;
        let mut sum = 0;
        for _ in 0..READS {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            sum ^= table[((u128::from(state) * table.len() as u128) >> 64) as usize];
        }
        black_box(sum);
        println!("{size:<12}{:>8.1} M/s", f64::from(READS) / began.elapsed().as_secs_f64() / 1e6);
    }
    Ok(())
}
