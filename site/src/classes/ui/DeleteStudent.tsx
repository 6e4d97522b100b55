import { Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { until } from "../../common/until";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { type Doomed, deleteStudent } from "../deleting";
import { useTask } from "./parts";
import type { StepProps } from "./place";

export function DeleteStudent(props: StepProps & { doomed: Doomed; onClose: () => void }) {
  const { open, work, doomed, onClose } = props;
  const [progress, setProgress] = useState(0);
  const [busy, run] = useTask();
  const parts = [
    doomed.script && "their scans, answers, marks and comments",
    doomed.student && "their row of the roster",
  ];
  const remove = async () => {
    // A scan that is on its way in is not in the class yet, and would be deleted with the rest.
    await until(() => work.opening.value === 0);
    await deleteStudent(open, doomed, setProgress).finally(onClose);
  };
  return (
    <Dialog title={`Delete ${doomed.name} for good?`} class="delete-student" onClose={onClose}>
      <p>
        This deletes {parts.filter(Boolean).join(", and ")}. It cannot be undone, and nor can
        anything before it. Files that you have downloaded are not changed.
      </p>
      {busy ? (
        <progress aria-label="Deleting" value={progress} />
      ) : (
        <Button kind="primary" icon={Trash2} onClick={() => run(remove)}>
          Delete for good
        </Button>
      )}
    </Dialog>
  );
}
