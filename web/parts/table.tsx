import type { ReactNode } from "react";

/** Each row ends in a cell of buttons, after those that `columns` name. */
export const Table = ({ columns, children }: { columns: string[]; children: ReactNode }) => (
  <table className="table">
    <thead>
      <tr>
        {columns.map((name) => (
          <th key={name}>{name}</th>
        ))}
        <th>
          <span className="unseen">Actions</span>
        </th>
      </tr>
    </thead>
    <tbody>{children}</tbody>
  </table>
);
