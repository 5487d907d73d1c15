"""From a file's bytes to samples, or to a refusal. No model is needed."""

import io
import re
import struct

import av
import numpy as np
import pytest
import soundfile

from skill.speech.decoding import samples_of
from skill.speech.errors import AudioTooLong, BadAudio
from skill.speech.samples import RATE
from tests.support.recordings import KINDS, encoded
from tests.support.voices import silence

PITCH = 440


def tone(seconds=2.0, rate=RATE):
    return 0.3 * np.sin(np.arange(round(seconds * rate)) * 2 * np.pi * PITCH / rate)


def written(sound, rate, subtype, kind="WAV"):
    file = io.BytesIO()
    soundfile.write(file, sound, rate, subtype, format=kind)
    return file.getvalue()


def assert_is_the_tone(samples, seconds=2.0):
    assert (samples.dtype, samples.ndim) == (np.float32, 1)
    assert len(samples) / RATE == pytest.approx(seconds, abs=0.06)
    second = samples[RATE // 2 :][:RATE]
    assert np.abs(np.fft.rfft(second)).argmax() == PITCH
    assert 0.13 < second.std() < 0.23


@pytest.mark.parametrize("layout", ["mono", "stereo"])
@pytest.mark.parametrize("kind", KINDS)
def test_what_phones_record_is_decoded(kind, layout):
    assert_is_the_tone(samples_of(encoded(kind, tone(), RATE, layout)))


@pytest.mark.parametrize(
    ("rate", "channels", "subtype", "kind"),
    [
        (8000, 1, "PCM_U8", "WAV"),
        (8000, 1, "ULAW", "WAV"),
        (8000, 2, "ALAW", "WAV"),
        (11_025, 3, "PCM_16", "WAV"),
        (44_100, 8, "PCM_24", "WAVEX"),
        (192_000, 1, "PCM_32", "WAV"),
        (32_000, 2, "FLOAT", "WAVEX"),
        (16_000, 1, "DOUBLE", "WAV"),
        (48_000, 1, "PCM_16", "RF64"),
        (44_100, 2, "VORBIS", "OGG"),
        (24_000, 1, "OPUS", "OGG"),
        (96_000, 8, "PCM_24", "FLAC"),
        (22_050, 1, "MPEG_LAYER_III", "MP3"),
        (8000, 1, "MPEG_LAYER_III", "MP3"),
    ],
)
def test_another_librarys_files_are_decoded(rate, channels, subtype, kind):
    assert_is_the_tone(samples_of(written(np.stack([tone(rate=rate)] * channels, axis=1), rate, subtype, kind)))


def test_a_wav_file_may_be_written_carelessly():
    plain = written(tone(), RATE, "PCM_32")
    unpadded = plain[:12] + b"JUNK\3\0\0\0abc" + plain[12:]
    in_four_bytes = plain[:34] + struct.pack("<H", 24) + plain[36:]
    unset = [plain[:40] + struct.pack("<I", size) + plain[44:] + b"\1" for size in (0, 0x7FFFF000, 0xFFFFFFFF)]
    for file in (unpadded, in_four_bytes, *unset):
        assert np.array_equal(samples_of(file), samples_of(plain))


def test_samples_that_are_no_numbers_become_silence():
    sound = tone(rate=48_000)
    sound[[10, 20, 30]] = np.nan, np.inf, -np.inf
    samples = samples_of(written(sound, 48_000, "FLOAT"))
    assert np.isfinite(samples).all()
    assert_is_the_tone(samples)


def test_tags_around_an_mp3_are_passed_over():
    file = b"ID3\3\0\0\0\0\1\0" + bytes(128) + encoded("bare mp3", tone(), RATE) + b"TAG".ljust(128)
    assert_is_the_tone(samples_of(file))


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_that_is_cut_off_is_refused(kind):
    file = encoded(kind, tone(), RATE)
    for percent in range(3, 95, 7):
        with pytest.raises(BadAudio, match=r"cut off|no sound"):
            samples_of(file[: len(file) * percent // 100 | 1])


@pytest.mark.parametrize("kind", ["m4a", "opus", "webm", "mp3", "flac"])
def test_a_cut_between_two_parts_is_refused_where_the_file_can_show_it(kind):
    file = encoded(kind, tone(3), RATE)
    with av.open(io.BytesIO(file)) as opened:
        places = [packet.pos for packet in opened.demux() if packet.size]
    with pytest.raises(BadAudio, match="cut off"):
        samples_of(file[: places[len(places) * 3 // 4]])


def test_an_ogg_with_no_last_page_is_taken_if_it_ends_in_a_pause():
    file = encoded("opus", np.pad(tone(), (0, 2 * RATE)), RATE)
    assert samples_of(file[: file.rindex(b"OggS")]).size > 2.5 * RATE


@pytest.mark.parametrize("kind", ["m4a", "opus", "webm", "live webm", "mp3", "bare mp3", "flac", "live flac"])
def test_a_file_with_a_hole_is_refused(kind):
    file = encoded(kind, tone(), RATE)
    start, end = len(file) // 2, len(file) * 2 // 3
    with pytest.raises(BadAudio, match=r"damaged|cut off"):
        samples_of(file[:start] + bytes(end - start) + file[end:])


@pytest.mark.parametrize("kind", KINDS)
def test_the_longest_recording_is_taken_and_a_longer_one_is_not(kind):
    assert len(samples_of(encoded(kind, np.zeros(15 * RATE), RATE))) >= 15 * RATE
    with pytest.raises(AudioTooLong, match="longest is 15 seconds"):
        samples_of(encoded(kind, np.zeros(round(15.3 * RATE)), RATE))


@pytest.mark.parametrize("stated", [0, 8000])
def test_a_small_file_that_hides_an_hour_of_sound_is_refused(stated):
    file = bytearray(written(np.zeros(3600 * 8000, np.int16), 8000, "PCM_16", "FLAC"))
    file[22:26] = struct.pack(">I", stated)  # the number of samples
    assert len(file) < 200_000
    with pytest.raises(AudioTooLong, match="longest is 15 seconds"):
        samples_of(bytes(file))


@pytest.mark.parametrize(("table", "offset"), [(b"stsz", 12), (b"stsc", 16)])
def test_an_m4a_whose_index_claims_millions_of_packets_is_refused(table, offset):
    file = bytearray(encoded("m4a", tone(), RATE))
    struct.pack_into(">I", file, file.rindex(table) + offset, 2**26)
    with pytest.raises(AudioTooLong, match="too many parts"):
        samples_of(bytes(file))


def test_a_file_that_promises_more_than_it_holds_is_refused():
    file = bytearray(encoded("flac", tone(), RATE))
    file[22:26] = struct.pack(">I", 5 * 48_000)
    with pytest.raises(BadAudio, match=re.escape("promises 5.00 seconds, and 2.00 are there")):
        samples_of(bytes(file))


def test_the_limits_of_a_wav_file_hold_for_the_others():
    with pytest.raises(BadAudio, match="4000 Hz"):
        samples_of(written(tone(rate=4000), 4000, "PCM_16", "FLAC"))
    with pytest.raises(BadAudio, match="9 channels"):
        samples_of(written(np.stack([tone(0.5)] * 9, axis=1), RATE, "VORBIS", "OGG"))
    with pytest.raises(AudioTooLong, match="larger than 6 MB"):
        samples_of(encoded("flac", tone(), RATE) + bytes(6 * 2**20))


def test_other_containers_and_codecs_are_refused():
    with pytest.raises(BadAudio, match="not a WAV file, nor m4a"):
        samples_of(written(tone(), RATE, "PCM_16", "AIFF"))
    with pytest.raises(BadAudio, match="encoding is not AAC"):
        samples_of(encoded(("matroska", "ac3", {}, True), tone(), RATE))


@pytest.mark.parametrize("playlist", ["ffconcat version 1.0\nfile {}\n", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{}\n#EXT-X-ENDLIST\n"])  # fmt: skip
@pytest.mark.parametrize("start", [b"", b"ID3\3\0\0\0\0\0\0", b"fLaC\n"])
def test_a_playlist_is_not_followed(tmp_path, monkeypatch, start, playlist):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.wav").write_bytes(silence())
    with pytest.raises(BadAudio):
        samples_of(start + playlist.format("other.wav").encode())


@pytest.mark.exhaustive
@pytest.mark.parametrize("kind", KINDS)
def test_random_damage_gives_samples_or_a_refusal_and_nothing_else(kind):
    file, random = np.frombuffer(encoded(kind, tone(0.5), RATE), np.uint8), np.random.default_rng(1)
    refused = 0
    for _ in range(60):
        damaged = file.copy()
        damaged[random.integers(-600, 600, 6)] = random.integers(0, 256, 6)
        try:
            assert np.isfinite(samples_of(damaged.tobytes())).all()
        except BadAudio:
            refused += 1
    assert refused
