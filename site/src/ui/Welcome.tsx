import { ListChecks, ScanText, Sheet } from "lucide-preact";

const POINTS = [
  {
    icon: ScanText,
    title: "Any script",
    text: "Handwritten or typed, from a phone, a scanner or a PDF. No special paper.",
  },
  {
    icon: ListChecks,
    title: "Quick to check",
    text: "Each answer sits beside its ink, spelt as the student spelt it. Doubts are underlined.",
  },
  {
    icon: Sheet,
    title: "Yours to keep",
    text: "Download a spreadsheet, text or JSON. There is no account, and nothing is uploaded.",
  },
];

export function Welcome() {
  return (
    <div class="welcome">
      <h1>
        From a scanned script to <span class="question">questions</span> and{" "}
        <span class="answer">answers</span>
      </h1>
      <p>Add the pages of one student’s script. Inkpair reads them here, in your browser.</p>
    </div>
  );
}

export function Points() {
  return (
    <footer>
      <ul class="points">
        {POINTS.map(({ icon: Icon, title, text }) => (
          <li key={title}>
            <Icon aria-hidden />
            <h2>{title}</h2>
            <p>{text}</p>
          </li>
        ))}
      </ul>
      <a class="small-print" href="licences.txt">
        Free software: licences
      </a>
    </footer>
  );
}
