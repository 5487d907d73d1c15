// The banker's voice and its ping, both made by the browser.

let audio;

export function speak(text, language, sound) {
  if (sound) beep(sound === "ping" ? [880] : [1319, 1760]);
  if (!window.speechSynthesis) return;
  const utterance = new SpeechSynthesisUtterance(text.replace(/\bGO\b/g, "go"));
  utterance.lang = language;
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

export function hush() {
  window.speechSynthesis?.cancel();
}

function beep(pitches) {
  audio ??= new AudioContext();
  pitches.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.08;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.1 });
    volume.gain.setTargetAtTime(0, start, 0.06);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  });
}
