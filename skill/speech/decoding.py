"""From a recording's file to its samples, with FFmpeg through PyAV. The server itself never imports this."""

import io
from collections.abc import Iterator

import av
import av.logging
import numpy as np
from av.audio.stream import AudioStream
from av.container import InputContainer

from skill.speech import containers
from skill.speech.containers import CUT_OFF, LONGEST_SECONDS, NO_SOUND, THE_LONGEST, Recording
from skill.speech.errors import AudioTooLong, BadAudio
from skill.speech.samples import RATE, Floats

LOUDEST = 1e6  # some recorders write floats on the scale of 16-bit numbers
PADDING_SECONDS = 0.09  # that an encoder adds, to fill its frames
LOST_SECONDS = 0.2  # by which a whole file's sound may fall short of its stated length
QUIET_SECONDS, QUIET = 0.3, 0.1  # of the loudest moment
PCM = ("u8", "s16le", "s24le", "s32le", "f32le", "f64le", "alaw", "mulaw")
CODECS = ("aac", "alac", "amrnb", "amrwb", "flac", "mp3float", "opus", "vorbis", *(f"pcm_{each}" for each in PCM))
# The container is named and never guessed, so no playlist is read. These keep FFmpeg from all else that a file names.
CONFINED = {"protocol_whitelist": "none", "codec_whitelist": ",".join(CODECS)}
QUICK = {"max_probe_packets": "1", "advanced_editlist": "0"}
TELLING = ("matroska", "ogg")  # these report a cut or a gap only in the log, and read on
DAMAGED = f"{CUT_OFF} or damaged: its sound cannot be read to the end."


def samples_of(file: bytes) -> Floats:
    """Decode a whole recording to 16 kHz mono, or raise `BadAudio`. It stops as soon as there is too much sound."""
    recording = containers.inspect(file)
    av.logging.set_level(av.logging.ERROR)
    av.logging.set_skip_repeated(False)
    try:
        with av.logging.Capture() as log:
            samples = _resampled(*_decoded(recording))
    except (av.FFmpegError, ValueError) as error:
        raise BadAudio(DAMAGED) from error
    if any(source.startswith(TELLING) for _, source, _ in log):
        raise BadAudio(DAMAGED)
    if not len(samples):
        raise BadAudio(NO_SOUND)
    if recording.lacks_end and not _ends_quietly(samples):
        raise BadAudio(f"{CUT_OFF}: it stops in the middle of a sound.")
    return samples


def _decoded(recording: Recording) -> tuple[Floats, int]:
    """The sound in one channel, and its rate."""
    source = io.BytesIO(recording.content)
    with av.open(source, "r", recording.container, CONFINED | QUICK, metadata_errors="ignore") as file:
        if not file.streams.audio:
            raise BadAudio("The file has no sound.")
        stream = file.streams.audio[0]
        if stream.codec_context is None or stream.codec_context.name not in CODECS:
            raise BadAudio("The recording's encoding is not AAC, ALAC, AMR, FLAC, MP3, Opus, Vorbis or plain PCM.")
        stated = 0 if recording.container == "mp3" else _stated_seconds(file, stream)  # an MP3's may be a guess
        containers.check_length(stated, PADDING_SECONDS)
        pieces, count, rate = [np.zeros(0, np.float32)], 0, RATE
        for frame in _frames(file, stream):
            pieces.append(_mono(frame))
            count, rate = count + frame.samples, frame.rate
            if count > (LONGEST_SECONDS + PADDING_SECONDS) * rate:
                raise AudioTooLong(f"The recording lasts too long. {THE_LONGEST}")
    if count / rate < stated - LOST_SECONDS:
        raise BadAudio(f"{CUT_OFF}: its header promises {stated:.2f} seconds, and {count / rate:.2f} are there.")
    return np.concatenate(pieces), rate


def _stated_seconds(file: InputContainer, stream: AudioStream) -> float:
    """0 if the file does not say, as a browser's WebM may not."""
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return (file.duration or 0) / av.time_base if len(file.streams) == 1 else 0


def _frames(file: InputContainer, stream: AudioStream) -> Iterator[av.AudioFrame]:
    """Yield the sound as floats, in frames that are long enough to be worth handing to NumPy."""
    stream.codec_context.options = {"err_detect": "crccheck+explode"}
    to_floats = av.AudioResampler("flt", frame_size=RATE)  # it raises ValueError if the format changes on the way
    next_at = 0
    for _, packet in zip(containers.parts(), file.demux(stream), strict=False):
        skips = file.format.name == "flac" and packet.pts not in (None, next_at)  # FFmpeg passes over a bad frame
        if packet.is_corrupt or skips:
            raise BadAudio(DAMAGED)
        next_at += packet.duration or 0
        for frame in packet.decode():
            containers.check_format(frame.layout.nb_channels, frame.rate)
            yield from to_floats.resample(frame)
    yield from to_floats.resample(None)


def _mono(frame: av.AudioFrame) -> Floats:
    sound = np.nan_to_num(frame.to_ndarray(), posinf=0, neginf=0).clip(-LOUDEST, LOUDEST)
    return np.asarray(sound.reshape(-1, frame.layout.nb_channels).mean(axis=1), np.float32)


def _resampled(sound: Floats, rate: int) -> Floats:
    if rate == RATE or not len(sound):
        return sound
    frame = av.AudioFrame.from_ndarray(sound[None], "flt", "mono")
    frame.rate = rate
    resampler = av.AudioResampler("flt", "mono", RATE)
    frames = [*resampler.resample(frame), *resampler.resample(None)]
    return np.concatenate([sound[:0], *(each.to_ndarray()[0] for each in frames)], dtype=np.float32)


def _ends_quietly(samples: Floats) -> bool:
    return bool(np.abs(samples[-round(QUIET_SECONDS * RATE) :]).max() <= QUIET * np.abs(samples).max())
