//! The fields that say which rules a file's facts are about.

use std::io::{self, Write};

use byteorder::{LittleEndian as Le, WriteBytesExt};

use super::frame::{Body, malformed, write_list, write_text};
use crate::engine::Fingerprints;
use crate::error::Result;
use crate::rules::{Inquiry, Probe};

pub(super) fn write_fingerprints(out: &mut impl Write, fingerprints: &Fingerprints) -> io::Result<()> {
    out.write_u8(fingerprints.is_doubtful.into())?;
    write_list(out, fingerprints.probes.iter(), |out, ((name, rank), probes)| {
        write_text(out, name)?;
        out.write_u32::<Le>(*rank)?;
        write_list(out, probes.iter(), |out, probe| {
            out.write_u8(probe.question as u8)?;
            write_text(out, &probe.text)?;
            out.write_u128::<Le>(probe.digest)
        })
    })
}

/// Version 1 has none. Its keys for users' rulesets are seeded as no later ones are, so nothing leads to those facts.
pub(super) fn read_fingerprints(body: &mut Body) -> Result<Fingerprints> {
    let read_probe = |body: &mut Body| {
        let question = Inquiry::ALL.get(usize::from(u8::from_le_bytes(body.take()?))).ok_or_else(malformed)?;
        Ok(Probe::new(*question, body.text()?, body.u128()?))
    };
    let is_doubtful = body.version == 2 || body.version > 2 && body.take()? != [0];
    let mut fingerprints = Fingerprints { is_doubtful, ..Fingerprints::default() };
    for _ in 0..if body.version > 1 { body.length(20)? } else { 0 } {
        fingerprints.add(body.text()?, body.u32()?, body.list(25, read_probe)?);
    }
    Ok(fingerprints)
}
