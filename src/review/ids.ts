// A candidate is numbered within its control, as in AC-2#3, so that ids do not depend on which control finished first.

export const candidateId = (control: string, number: number): string => `${control}#${number}`;
export const controlOfId = (id: string): string => id.slice(0, id.lastIndexOf("#"));
export const numberOfId = (id: string): number => Number(id.slice(id.lastIndexOf("#") + 1));
export const olderFirst = (a: { id: string }, b: { id: string }): number => numberOfId(a.id) - numberOfId(b.id);

export const requirementId = (number: number): string => `REQ-${String(number).padStart(3, "0")}`;

export const controlSubject = (control: string): string => `control ${control}`;
